#pragma once

#include <glm/glm.hpp>

#include <array>
#include <cstdint>
#include <vector>

#include "base/bounds.h"
#include "base/buffer.h"

namespace specula {

/// A value at each corner of each triangle, or at none.
template <class Value>
struct Attribute {
  Buffer<Value> values;
  /// Three indices into `values` for each triangle. Empty where the mesh's `triangles` index them too.
  Buffer<glm::uvec3> corners;

  bool empty() const { return values.empty(); }
};

/// A run of triangles with one material.
struct MeshPart {
  int slot = 0;  ///< Which of its model's material slots.
  std::uint32_t first = 0, count = 0;
  Box<float> bounds;  ///< Of the positions that it uses.
};

/// Triangles, anticlockwise from the front. Every value is finite and every index is in range; triangles may have no
/// area, and normals any length, zero included.
struct Mesh {
  /// Positions are measured from here, so that a model far from the origin keeps its precision in floats.
  glm::dvec3 origin{0};
  Buffer<glm::vec3> positions;
  Buffer<glm::uvec3> triangles;
  /// In order, none empty, covering every triangle, and each slot at most once.
  std::vector<MeshPart> parts;

  Attribute<glm::vec3> normals;             ///< Empty for flat shading.
  std::array<Attribute<glm::vec2>, 2> uvs;  ///< (0, 0) is a picture's bottom-left.
  Attribute<glm::vec4> colors;              ///< Linear, with alpha.
  Attribute<glm::vec4> tangents;            ///< Along +u; w * cross(normal, tangent) is along +v.

  template <class Value>
  const glm::uvec3* corners_of(const Attribute<Value>& attribute) const {
    return attribute.corners.empty() ? triangles.data() : attribute.corners.data();
  }
};

}  // namespace specula
