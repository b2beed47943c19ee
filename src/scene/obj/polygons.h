#pragma once

#include <cstdint>
#include <vector>

#include "base/error.h"
#include "scene/mesh.h"

namespace specula::obj {

/// Faces in a row that have the same number of corners, more than three. Each is a fan of triangles in the mesh.
struct Polygons {
  std::uint32_t first_triangle = 0, corners = 0, count = 0;
};

inline void note_polygon(std::vector<Polygons>& list, std::uint32_t first_triangle, std::uint32_t corners) {
  const bool follows = !list.empty() && list.back().corners == corners &&
                       list.back().first_triangle + list.back().count * (corners - 2) == first_triangle;
  if (!follows) list.push_back({first_triangle, corners, 0});
  ++list.back().count;
}

/// Cuts the fans again where that is needed or better: a concave face within its outline, and a convex quad along its
/// shorter diagonal.
void recut(const std::vector<Polygons>& list, Mesh& mesh, const Location& where);

}  // namespace specula::obj
