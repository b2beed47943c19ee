#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "scene/gltf/accessor.h"

namespace specula::gltf {

/// The triangles that a primitive says it has: none for points and lines, or with no positions.
std::uint64_t triangle_count(const Document& document, const tinygltf::Primitive& primitive);

/// A primitive's triangles and the vertices that they use, which may be few of those in its accessors.
/// Its triangle_count must not be 0.
class Primitive {
 public:
  Primitive(const Document& document, const tinygltf::Primitive& source);

  const Document& document() const { return document_; }
  const tinygltf::Primitive& source() const { return source_; }
  std::size_t vertex_count() const { return elements_.size(); }
  /// Where a vertex is in the accessors.
  std::uint32_t element_of(std::size_t vertex) const { return elements_[vertex]; }
  Buffer<glm::uvec3> take_triangles() { return std::move(triangles_); }

  /// An attribute or, from a morph target's list, a displacement. It has an element for every vertex.
  std::optional<Accessor> attribute(const std::string& name) const;
  std::optional<Accessor> attribute(const std::string& name, const std::map<std::string, int>& list) const;

 private:
  void assemble_triangles();
  void number_vertices();
  Accessor checked(const Accessor& accessor, const std::string& name) const;

  const Document& document_;
  const tinygltf::Primitive& source_;
  std::map<std::string, Buffer<glm::vec4>> decoded_;
  Buffer<glm::uvec3> triangles_;
  Buffer<std::uint32_t> elements_;  ///< In rising order.
};

}  // namespace specula::gltf
