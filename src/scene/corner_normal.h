#pragma once

#include "scene/mesh.h"

namespace specula {

template <class Vector>
Vector unit_or_zero(const Vector& vector) {
  const auto length = glm::length(vector);
  return length > 0 ? vector * (1 / length) : Vector(0);
}

/// The unit normal that a corner is shaded with: its own, else its triangle's. Zero where it has neither.
inline glm::dvec3 corner_normal(const Mesh& mesh, std::uint32_t triangle, int corner) {
  glm::dvec3 normal(0);
  if (!mesh.normals.empty()) normal = mesh.normals.values[mesh.corners_of(mesh.normals)[triangle][corner]];
  if (normal != glm::dvec3(0)) return unit_or_zero(normal);
  const auto position = [&](int which) { return glm::dvec3(mesh.positions[mesh.triangles[triangle][which]]); };
  return unit_or_zero(glm::cross(position(1) - position(0), position(2) - position(0)));
}

}  // namespace specula
