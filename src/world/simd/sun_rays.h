// Shadow rays through a SunGrid.
#pragma once

#include <algorithm>
#include <functional>
#include <numeric>

#include "world/simd/candidates.h"
#include "world/simd/trace.h"
#include "world/sun_grid.h"

namespace specula::SPECULA_ISA {

/// The column and row of strips that hold a point of the sun's space.
HWY_INLINE std::array<Int, 2> strips_of(const SunGrid& grid, const Vec3& place) {
  const auto along = [&](Float coordinate, int axis) {
    return to_int(
        clamp((coordinate - grid.low[axis]) * grid.strips_per_unit, 0.F, grid.size[axis] * SunGrid::kStrips - 1.F));
  };
  return {along(place.x, 0), along(place.y, 1)};
}

/// Those of the lanes that the caster stops. `Filter` is as a Packet's.
template <class Filter>
HWY_INLINE Mask stopped_by(const SunGrid::Caster& caster, const Vec3& origin, const Vec3& place, Mask lanes,
                           Filter* filter) {
  const auto corner = [&](int index) {
    return Vec2{caster.corners[index].x - place.x, caster.corners[index].y - place.y};
  };
  // Two triangles get the same area, negated, for the edge that they share, so no ray slips between them.
  const auto area = [](const Vec2& from, const Vec2& to) { return from.x * to.y - from.y * to.x; };
  const Vec3 weights{area(corner(1), corner(2)), area(corner(2), corner(0)), area(corner(0), corner(1))};
  const Float distance = caster.offset - dot(caster.normal, origin);
  const Mask hit =
      lanes & (distance > 0.F) & ((min(weights.x, min(weights.y, weights.z)) >= 0.F) ^ (max_component(weights) <= 0.F));
  if (filter == nullptr || !any(hit)) return hit;
  const Barycentric at = Vec2{weights.y, weights.z} * (1.F / (weights.x + weights.y + weights.z));
  return hit & (*filter)({hit, caster.part, caster.triangle, at, distance, Mask::nowhere()});
}

/// The casters of one cell that lie close enough to some of a packet's rays to be tested.
class NearCasters {
 public:
  /// `strips` has each ray's column and row, as SunGrid::strips has an entry's.
  HWY_INLINE NearCasters(const SunGrid& grid, int cell, Int strips, Float heights, Mask lanes) {
    const std::uint32_t first = grid.starts[cell], end = grid.starts[cell + 1];
    if (end - first > SunGrid::kCrowded) {
      count_ = kMost + 1;
      return;
    }
    const Float lowest = min_of_lanes(select(lanes, heights, kNoEnd));
    const PerLane<std::int32_t> each = select(lanes, strips, 0).values();
    const Int wanted = std::reduce(each.begin(), each.end(), 0, std::bit_or<>());
    for (std::uint32_t entry = first; entry < end && !are_too_many(); entry += kLanes) {
      const Int shared = Int::load(&grid.strips[entry]) & wanted;
      const Mask near = Mask::first(std::min<int>(kLanes, end - entry)) & (Float::load(&grid.tops[entry]) >= lowest) &
                        ((shared << SunGrid::kStrips) != 0) & ((shared >> SunGrid::kStrips) != 0);
      for_each_lane(near, [&](int lane) { casters_[count_++] = grid.entries[entry + lane]; });
    }
  }

  /// The BVH would be quicker, as it is where the eye looks closely at something small in a wide scene.
  bool are_too_many() const { return count_ > kMost; }
  std::span<const std::uint32_t> list() const { return {casters_.data(), count_}; }

 private:
  static constexpr std::size_t kMost = 512;
  std::array<std::uint32_t, kMost + kLanes> casters_;
  std::size_t count_ = 0;
};

struct SunSearch {
  Mask blocked = Mask::nowhere();
  Mask unknown = Mask::nowhere();  ///< They are left to the BVH.
};

template <class Filter>
HWY_INLINE SunSearch search(const SunGrid& grid, const Vec3& origin, Mask active, Filter* filter) {
  const Vec3 place = transform_vector(grid.sun_from_world, origin);
  const auto [column, row] = strips_of(grid, place);
  const auto bit_of = [](Int strip) { return Int(1) << (strip & (SunGrid::kStrips - 1)); };
  const Int strips = bit_of(column) | bit_of(row) << SunGrid::kStrips;
  const Int cells = (row >> SunGrid::kStripBits) * grid.size.x + (column >> SunGrid::kStripBits);
  SunSearch result;
  const auto settle = [&](int cell, Mask lanes) __attribute__((always_inline)) {
    const NearCasters near(grid, cell, strips, place.z, lanes);
    if (near.are_too_many()) return false;
    Mask open = lanes;
    for (const std::uint32_t caster : near.list()) {
      open &= ~stopped_by(grid.casters[caster], origin, place, open, filter);
      if (!any(open)) break;
    }
    result.blocked |= lanes & ~open;
    return true;
  };
  for_each_distinct(
      cells, active, [&](int cell, Mask lanes) __attribute__((always_inline)) {
        if (settle(cell, lanes)) return;
        // Rays that lie far apart have fewer near each of them.
        for_each_distinct(strips, lanes, [&](int /*strips*/, Mask alike) {
          if (!settle(cell, alike)) result.unknown |= alike;
        });
      });
  return result;
}

}  // namespace specula::SPECULA_ISA
