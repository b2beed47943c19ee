#include "scene/gltf/primitive.h"

#include <fmt/core.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <numeric>

#include "scene/gltf/draco.h"
#include "scene/gltf/values.h"

namespace specula::gltf {
namespace {

/// Where a triangle's corners are among the primitive's indices.
glm::uvec3 corners_of(int mode, std::uint32_t triangle) {
  if (mode == TINYGLTF_MODE_TRIANGLE_FAN) return {triangle + 1, triangle + 2, 0};
  if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) return triangle + glm::uvec3(0, 1 + triangle % 2, 2 - triangle % 2);
  return 3 * triangle + glm::uvec3(0, 1, 2);
}

}  // namespace

std::uint64_t triangle_count(const Document& document, const tinygltf::Primitive& primitive) {
  const auto positions = primitive.attributes.find("POSITION");
  if (positions == primitive.attributes.end()) {
    document.warn("a primitive with no positions is left out");
    return 0;
  }
  if (primitive.mode < TINYGLTF_MODE_POINTS || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
    document.fail(fmt::format("a primitive has the unknown mode {}", primitive.mode));
  }
  if (primitive.mode < TINYGLTF_MODE_TRIANGLES) {
    document.warn("points and lines are left out");
    return 0;
  }
  int accessor = primitive.indices;
  if (accessor == -1) accessor = index(extension(primitive.extensions, kDracoExtension), "indices");
  if (accessor == -1) accessor = positions->second;
  const std::uint64_t corners = document.at(document.model().accessors, accessor, "accessor").count;
  return primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<std::uint64_t>(corners, 2) - 2;
}

Primitive::Primitive(const Document& document, const tinygltf::Primitive& source)
    : document_(document), source_(source) {
  if (source.extensions.contains(kDracoExtension)) {
    DracoMesh mesh = decode_draco(document, source, triangle_count(document, source));
    triangles_ = std::move(mesh.triangles);
    decoded_ = std::move(mesh.attributes);
  } else {
    assemble_triangles();
  }
  number_vertices();
}

void Primitive::assemble_triangles() {
  std::optional<Accessor> indices;
  if (source_.indices != -1) indices.emplace(document_, source_.indices);
  if (indices && !indices->holds_indices()) {
    document_.fail(fmt::format("accessor {} is used as indices, but is not of unsigned numbers", source_.indices));
  }
  triangles_.resize(triangle_count(document_, source_));
  tbb::parallel_for(std::size_t{0}, triangles_.size(), [&](std::size_t triangle) {
    glm::uvec3 corners = corners_of(source_.mode, triangle);
    for (int at = 0; indices && at < 3; ++at) corners[at] = indices->get_index(corners[at]);
    triangles_[triangle] = corners;
  });
}

/// Primitives often share one large accessor, and each must cost no more than its own triangles do.
void Primitive::number_vertices() {
  const std::span<std::uint32_t> corners(reinterpret_cast<std::uint32_t*>(triangles_.data()), 3 * triangles_.size());
  std::uint32_t lowest = UINT32_MAX, highest = 0;
  for (const std::uint32_t corner : corners) {
    lowest = std::min(lowest, corner);
    highest = std::max(highest, corner);
  }
  if (highest - lowest < corners.size()) {
    elements_.resize(highest - lowest + 1);
    std::iota(elements_.begin(), elements_.end(), lowest);
    if (lowest > 0) std::ranges::for_each(corners, [&](std::uint32_t& corner) { corner -= lowest; });
    return;
  }
  elements_.assign(corners.begin(), corners.end());
  tbb::parallel_sort(elements_.begin(), elements_.end());
  elements_.erase(std::unique(elements_.begin(), elements_.end()), elements_.end());
  tbb::parallel_for(std::size_t{0}, corners.size(), [&](std::size_t at) {
    corners[at] = std::ranges::lower_bound(elements_, corners[at]) - elements_.begin();
  });
}

std::optional<Accessor> Primitive::attribute(const std::string& name) const {
  const auto decoded = decoded_.find(name);
  return decoded == decoded_.end() ? attribute(name, source_.attributes) : checked(Accessor(decoded->second), name);
}

std::optional<Accessor> Primitive::attribute(const std::string& name, const std::map<std::string, int>& list) const {
  const auto found = list.find(name);
  if (found == list.end()) return std::nullopt;
  return checked(Accessor(document_, found->second), name);
}

Accessor Primitive::checked(const Accessor& accessor, const std::string& name) const {
  if (accessor.components() < (name.starts_with("TEXCOORD") ? 2 : 3) || accessor.components() > 4) {
    document_.fail(fmt::format("a primitive's {} has the wrong type", name));
  }
  if (elements_.back() >= accessor.size()) {
    document_.fail(
        fmt::format("a triangle uses vertex {}, but {} has only {} values", elements_.back(), name, accessor.size()));
  }
  return accessor;
}

}  // namespace specula::gltf
