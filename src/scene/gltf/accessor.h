#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <span>

#include "scene/gltf/document.h"

namespace specula::gltf {

/// An array of numbers, vectors or matrices that was checked to lie within its buffer. It is read where it lies, so its
/// claimed size costs nothing.
class Accessor {
 public:
  Accessor(const Document& document, int index);
  explicit Accessor(std::span<const glm::vec4> values);

  std::size_t size() const { return size_; }
  int components() const { return components_; }
  bool holds_indices() const;

  /// Four components from `first` on. Those that the elements lack are those of (0, 0, 0, 1).
  glm::vec4 get(std::size_t element, int first = 0) const;
  /// For an accessor that holds indices.
  std::uint32_t get_index(std::size_t element) const;

 private:
  struct Array {
    const std::uint8_t* bytes = nullptr;  ///< Null for zeros.
    std::size_t stride = 0;
    int component_type = TINYGLTF_COMPONENT_TYPE_FLOAT;

    std::uint32_t index_at(std::size_t element) const;
  };

  void read_sparse(const Document& document, int index);
  const std::uint8_t* address_of(std::size_t element) const;

  std::size_t size_ = 0;
  int components_ = 4;
  bool normalized_ = false;
  Array dense_;
  std::size_t sparse_size_ = 0;
  Array sparse_indices_, sparse_values_;
};

}  // namespace specula::gltf
