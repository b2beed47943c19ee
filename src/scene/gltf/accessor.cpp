#include "scene/gltf/accessor.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

namespace specula::gltf {
namespace {

/// As large as the largest element, a matrix of floats.
constexpr std::array<std::uint8_t, 64> kZeros{};

template <class Number>
Number load(const std::uint8_t* bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof number);
  return number;
}

template <class Number>
glm::vec4 load_vector(const std::uint8_t* bytes, int first, int count, bool normalized) {
  glm::vec4 vector(0, 0, 0, 1);
  for (int at = 0; at < count; ++at) {
    const auto value = static_cast<float>(load<Number>(bytes + (first + at) * sizeof(Number)));
    vector[at] = normalized ? std::max(value / static_cast<float>(std::numeric_limits<Number>::max()), -1.F) : value;
  }
  return vector;
}

std::uint32_t load_index(const std::uint8_t* bytes, int type) {
  if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE) return *bytes;
  return type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ? load<std::uint16_t>(bytes) : load<std::uint32_t>(bytes);
}

bool is_unsigned(int type) {
  return type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE || type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
         type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
}

bool is_known(int type) {
  return is_unsigned(type) || type == TINYGLTF_COMPONENT_TYPE_BYTE || type == TINYGLTF_COMPONENT_TYPE_SHORT ||
         type == TINYGLTF_COMPONENT_TYPE_FLOAT;
}

struct Extent {
  std::size_t offset, count, stride, element_size;
};

const std::uint8_t* checked_start(const Document& document, int accessor, int view, const Extent& extent) {
  const std::span<const std::uint8_t> bytes = document.view(view);
  if (extent.count == 0) return nullptr;
  if (extent.offset > bytes.size() || extent.count > bytes.size() ||
      extent.offset + (extent.count - 1) * extent.stride + extent.element_size > bytes.size()) {
    document.fail(fmt::format("accessor {} runs past the end of buffer view {}", accessor, view));
  }
  return bytes.data() + extent.offset;
}

}  // namespace

Accessor::Accessor(const Document& document, int index) {
  const tinygltf::Accessor& source = document.at(document.model().accessors, index, "accessor");
  if (!is_known(source.componentType)) document.fail(fmt::format("accessor {} has an unknown component type", index));
  size_ = source.count;
  components_ = tinygltf::GetNumComponentsInType(source.type);
  normalized_ = source.normalized;
  const std::size_t element_size = components_ * tinygltf::GetComponentSizeInBytes(source.componentType);
  dense_ = {nullptr, element_size, source.componentType};
  sparse_values_ = dense_;
  if (source.bufferView != -1) {
    const std::size_t stride = document.at(document.model().bufferViews, source.bufferView, "buffer view").byteStride;
    if (stride != 0) dense_.stride = stride;
    dense_.bytes =
        checked_start(document, index, source.bufferView, {source.byteOffset, size_, dense_.stride, element_size});
  }
  if (source.sparse.isSparse) read_sparse(document, index);
}

Accessor::Accessor(std::span<const glm::vec4> values)
    : size_(values.size()), dense_{reinterpret_cast<const std::uint8_t*>(values.data()), sizeof(glm::vec4)} {}

void Accessor::read_sparse(const Document& document, int index) {
  const auto& sparse = document.model().accessors[index].sparse;
  const int type = sparse.indices.componentType;
  if (!is_unsigned(type)) document.fail(fmt::format("accessor {} has sparse indices of the wrong type", index));
  sparse_size_ = sparse.count;
  sparse_indices_ = {nullptr, static_cast<std::size_t>(tinygltf::GetComponentSizeInBytes(type)), type};
  const auto locate = [&](Array& array, int view, std::size_t offset) {
    array.bytes = checked_start(document, index, view, {offset, sparse_size_, array.stride, array.stride});
  };
  locate(sparse_indices_, sparse.indices.bufferView, sparse.indices.byteOffset);
  locate(sparse_values_, sparse.values.bufferView, sparse.values.byteOffset);
  for (std::size_t at = 0; at < sparse_size_; ++at) {
    const std::size_t next = at + 1 < sparse_size_ ? sparse_indices_.index_at(at + 1) : size_;
    if (sparse_indices_.index_at(at) >= next) {
      document.fail(fmt::format("accessor {} has sparse indices that are out of order or out of range", index));
    }
  }
}

std::uint32_t Accessor::Array::index_at(std::size_t element) const {
  return load_index(bytes + element * stride, component_type);
}

const std::uint8_t* Accessor::address_of(std::size_t element) const {
  for (std::size_t low = 0, high = sparse_size_; low < high;) {
    const std::size_t middle = (low + high) / 2, found = sparse_indices_.index_at(middle);
    if (found == element) return sparse_values_.bytes + middle * sparse_values_.stride;
    if (found < element) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return dense_.bytes == nullptr ? kZeros.data() : dense_.bytes + element * dense_.stride;
}

bool Accessor::holds_indices() const { return components_ == 1 && is_unsigned(dense_.component_type); }

glm::vec4 Accessor::get(std::size_t element, int first) const {
  const std::uint8_t* bytes = address_of(element);
  const int count = std::min(components_ - first, 4);
  switch (dense_.component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return load_vector<std::int8_t>(bytes, first, count, normalized_);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return load_vector<std::uint8_t>(bytes, first, count, normalized_);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return load_vector<std::int16_t>(bytes, first, count, normalized_);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return load_vector<std::uint16_t>(bytes, first, count, normalized_);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return load_vector<std::uint32_t>(bytes, first, count, normalized_);
    default:
      return load_vector<float>(bytes, first, count, false);
  }
}

std::uint32_t Accessor::get_index(std::size_t element) const {
  return load_index(address_of(element), dense_.component_type);
}

}  // namespace specula::gltf
