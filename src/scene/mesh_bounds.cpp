#include "scene/mesh_bounds.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>
#include <tbb/parallel_reduce.h>

namespace specula {
namespace {

using Range = tbb::blocked_range<std::size_t>;
constexpr std::size_t kGrain = 8192;

/// A mesh this many times its own size from the origin has lost five bits of its floats.
constexpr double kFar = 32;

Box<float> bounds_of(const Mesh& mesh, const MeshPart& part) {
  return tbb::parallel_reduce(
      Range(part.first, part.first + part.count, kGrain), Box<float>{},
      [&](const Range& range, Box<float> box) {
        for (std::size_t index = range.begin(); index < range.end(); ++index) {
          const glm::uvec3 triangle = mesh.triangles[index];
          const glm::vec3 a = mesh.positions[triangle.x], b = mesh.positions[triangle.y],
                          c = mesh.positions[triangle.z];
          box.add(Box<float>{glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c)});
        }
        return box;
      },
      [](Box<float> box, const Box<float>& other) {
        box.add(other);
        return box;
      });
}

Bounds bounds_of_positions(const Mesh& mesh) {
  Bounds bounds;
  for (const MeshPart& part : mesh.parts) bounds.add(Bounds{part.bounds.low, part.bounds.high});
  return bounds;
}

}  // namespace

void bound_parts(Mesh& mesh) {
  tbb::parallel_for_each(mesh.parts, [&](MeshPart& part) { part.bounds = bounds_of(mesh, part); });
}

Bounds bounds_of(const Mesh& mesh) {
  const Bounds bounds = bounds_of_positions(mesh);
  return bounds.empty() ? bounds : Bounds{bounds.low + mesh.origin, bounds.high + mesh.origin};
}

glm::dvec3 origin_for(const Bounds& bounds) {
  const bool far = !bounds.empty() && glm::length(bounds.centre()) > kFar * bounds.longest_side();
  return far ? bounds.centre() : glm::dvec3(0);
}

void recentre(Mesh& mesh) {
  const glm::vec3 shift(origin_for(bounds_of_positions(mesh)));
  if (shift == glm::vec3(0)) return;
  mesh.origin += shift;
  tbb::parallel_for(Range(0, mesh.positions.size(), kGrain), [&](const Range& range) {
    for (std::size_t index = range.begin(); index < range.end(); ++index) mesh.positions[index] -= shift;
  });
  for (MeshPart& part : mesh.parts) part.bounds = {part.bounds.low - shift, part.bounds.high - shift};
}

}  // namespace specula
