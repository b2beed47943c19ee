#pragma once

#include <optional>

#include "world/simd/triangles.h"
#include "world/world.h"

namespace specula::SPECULA_ISA {

/// One triangle of a part in each lane, in the world's space, with all that does not depend on where a ray meets it.
struct Facets {
  /// Every lane of `triangle_index` must name one of the part's.
  Facets(const World& world, int part_index, Int triangle_index);

  int part;
  Int triangle;
  std::array<Vec3, 3> corners;
  /// Of unit length, on the side from which the corners run anticlockwise. Zero where the triangle has no area.
  Vec3 normal;
  std::array<Vec3, 2> gradients;  ///< Of the barycentric weights, across the triangle's plane.
  Float rounding;                 ///< How far off the triangle rounding can put a point.

  /// Whether any shading normal differs from `normal` or its opposite. Only then are `corner_normals` set.
  bool curved = false;
  std::array<Vec3, 3> corner_normals;
  Float outward;  ///< 1 where the mesh's normals point along `normal`, else -1. Not set where it is curved.
};

/// Remembers the last facets, as a large triangle fills one packet after another.
class FacetMemory {
 public:
  // Not `= default`, which would clear the facets' storage too.
  FacetMemory() noexcept {}

  const Facets& recall(const World& world, int part, Int triangle) {
    if (!last_ || last_->part != part || !all(last_->triangle == triangle)) last_.emplace(world, part, triangle);
    return *last_;
  }

 private:
  std::optional<Facets> last_;
};

/// The triangles of the active lanes, with one of them in the other lanes too.
inline Int filled_in(Int triangle, Mask active) {
  return all(active) ? triangle : select(active, triangle, triangle[first_lane(active)]);
}

}  // namespace specula::SPECULA_ISA
