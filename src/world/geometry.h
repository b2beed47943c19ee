#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "base/isa.h"
#include "scene/mesh.h"

namespace specula {

/// A run of one part's triangles that the rasteriser bins and culls together.
struct Cluster {
  static constexpr std::uint32_t kTriangles = 64;

  glm::vec3 low;
  std::uint32_t first;
  glm::vec3 high;
  std::uint32_t count;
};

/// A triangle's unit normal times 127, in the low three bytes.
using Facing = std::int32_t;

/// A mesh with what rendering derives from it.
struct Geometry {
  const Mesh* mesh = nullptr;
  std::vector<Buffer<Cluster>> clusters;  ///< For each part.
  Buffer<Facing> facings;
  /// For each UV set that a normal map reads, unless the mesh has its own.
  std::array<Attribute<glm::vec4>, 2> made_tangents;

  const Attribute<glm::vec4>& tangents(int uv_set) const {
    return mesh->tangents.empty() ? made_tangents[uv_set] : mesh->tangents;
  }
  /// Which of the mesh's parts holds a triangle.
  int part_of(std::uint32_t triangle) const {
    const auto after = std::ranges::upper_bound(mesh->parts, triangle, {}, &MeshPart::first);
    return static_cast<int>(after - mesh->parts.begin()) - 1;
  }
};

/// Fills in the clusters and facings.
template <Isa>
void survey_triangles(Geometry& geometry);

}  // namespace specula
