#include "scene/placement.h"

#include <algorithm>
#include <cmath>

#include "scene/mesh_bounds.h"

namespace specula {
namespace {

glm::dmat3 turn_about(int axis, double degrees) {
  const double angle = std::fmod(degrees, 360);
  glm::dvec2 turn(std::cos(glm::radians(angle)), std::sin(glm::radians(angle)));
  if (std::fmod(angle, 90) == 0) turn = glm::round(turn);
  const int from = (axis + 1) % 3, to = (axis + 2) % 3;
  glm::dmat3 matrix(1);
  matrix[from][from] = matrix[to][to] = turn.x;
  matrix[from][to] = turn.y;
  matrix[to][from] = -turn.y;
  return matrix;
}

glm::dvec3 moved_point(const glm::dvec3& point, const glm::dmat4& transform) {
  return transform * glm::dvec4(point, 1);
}

glm::dvec3 moved_direction(const glm::dvec3& direction, const glm::dmat4& transform) {
  return glm::normalize(glm::dmat3(transform) * direction);
}

double mean_scale(const glm::dmat4& transform) { return std::cbrt(std::abs(glm::determinant(glm::dmat3(transform)))); }

/// Whether the transform takes a box to a box.
bool keeps_axes(const glm::dmat4& transform) {
  const auto along_an_axis = [&](int axis) {
    const glm::dvec4& column = transform[axis];
    return std::ranges::count(std::array{column.x, column.y, column.z}, 0.0) >= 2;
  };
  return along_an_axis(0) && along_an_axis(1) && along_an_axis(2);
}

bool holds(const Bounds& outer, const Bounds& inner) {
  return glm::all(glm::lessThanEqual(outer.low, inner.low)) && glm::all(glm::lessThanEqual(inner.high, outer.high));
}

}  // namespace

glm::dmat4 placement(const glm::dvec3& position, const glm::dvec3& rotation, const glm::dvec3& scale) {
  glm::dmat4 matrix(turn_about(2, rotation.z) * turn_about(1, rotation.y) * turn_about(0, rotation.x));
  for (int axis = 0; axis < 3; ++axis) matrix[axis] *= scale[axis];
  matrix[3] = glm::dvec4(position, 1);
  return matrix;
}

glm::dmat4 fitting(const Bounds& bounds, double size) {
  if (bounds.empty()) return glm::dmat4(1);
  const double scale = bounds.longest_side() > 0 ? size / bounds.longest_side() : 1;
  const glm::dvec3 foot(bounds.centre().x, bounds.low.y, bounds.centre().z);
  return placement(-foot * scale, glm::dvec3(0), glm::dvec3(scale));
}

Bounds tight_bounds_of(const Model& model) {
  const auto loose_bounds = [&](const Node& node) {
    return bounds_of(model.meshes[node.mesh]).transformed(node.model_from_mesh);
  };
  // The true bounds reach at least to each node's inward side. Only boxes that pass those sides need a closer look.
  Bounds inner, bounds;
  for (const Node& node : model.nodes) {
    const Bounds loose = loose_bounds(node);
    if (!loose.empty()) inner.add(Bounds{loose.high, loose.low});
  }
  for (const Node& node : model.nodes) {
    const Mesh& mesh = model.meshes[node.mesh];
    const Bounds loose = loose_bounds(node);
    if (keeps_axes(node.model_from_mesh) || holds(bounds, loose) || holds(inner, loose)) {
      bounds.add(loose);
      continue;
    }
    for (const glm::uvec3& triangle : mesh.triangles) {
      for (int corner = 0; corner < 3; ++corner) {
        bounds.add(moved_point(mesh.origin + glm::dvec3(mesh.positions[triangle[corner]]), node.model_from_mesh));
      }
    }
  }
  return bounds;
}

Lens moved(Lens lens, const glm::dmat4& transform) {
  lens.position = moved_point(lens.position, transform);
  lens.look_at = moved_point(lens.look_at, transform);
  lens.up = moved_direction(lens.up, transform);
  lens.near *= mean_scale(transform);
  if (lens.ortho_height) *lens.ortho_height *= mean_scale(transform);
  return lens;
}

Light moved(Light light, const glm::dmat4& transform) {
  light.direction = moved_direction(light.direction, transform);
  if (light.type == Light::Type::directional) return light;
  const double scale = mean_scale(transform);
  light.position = moved_point(light.position, transform);
  light.intensity = static_cast<float>(std::min(light.intensity * scale * scale, 1e30));
  light.radius = static_cast<float>(light.radius * scale);
  if (light.range) light.range = static_cast<float>(*light.range * scale);
  return light;
}

}  // namespace specula
