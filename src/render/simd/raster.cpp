#include <glm/gtc/matrix_inverse.hpp>

#include "render/simd/bins.h"
#include "render/simd/edges.h"
#include "render/simd/extent.h"
#include "world/simd/texturing.h"

namespace specula::SPECULA_ISA {
namespace {

/// Triangles up to this many pixels across are drawn side by side, one in each lane. Larger ones fill the lanes alone.
constexpr int kSmallSide = 4;

/// Samples that the triangles in a vector's lanes cover, saved up so that one loop writes many.
class ScatteredSamples {
 public:
  /// True when there is no room for more.
  HWY_INLINE bool add(Mask covered, Int place, Float nearness) {
    place.store(&places_[count_]);
    nearness.store(&nearnesses_[count_]);
    covered_ |= std::uint64_t{covered.bits()} << count_;
    count_ += kLanes;
    return count_ == kRoom;
  }

  HWY_INLINE void write(Tile& tile, int part, int first_triangle) {
    for (std::uint64_t left = covered_; left != 0; left &= left - 1) {
      const int index = std::countr_zero(left);
      tile.keep_if_nearer(places_[index], part, first_triangle + (index & (kLanes - 1)), nearnesses_[index]);
    }
    covered_ = count_ = 0;
  }

 private:
  static constexpr unsigned kRoom = 64;
  std::array<std::int32_t, kRoom> places_;
  std::array<float, kRoom> nearnesses_;
  std::uint64_t covered_ = 0;
  unsigned count_ = 0;
};

/// Draws one bin entry into a tile.
class EntryRasteriser {
 public:
  /// Nothing is drawn that is nearer than the line `nearest`.
  EntryRasteriser(const Pass& pass, const BinEntry& entry, const glm::vec3& nearest, Tile& tile)
      : world_(pass.world),
        entry_(entry),
        part_(world_.parts[entry.part]),
        tile_(tile),
        eye_(pass.view.eye),
        parallel_(pass.view.parallel.has_value()),
        near_(static_cast<float>(pass.view.near)),
        nearest_(nearest) {
    const bool left_handed = glm::dot(glm::cross(pass.view.right, pass.view.up), pass.view.back) < 0;
    if (part_.opacity.one_sided) culled_winding_ = left_handed == world_.instances[part_.instance].mirrored ? 1 : -1;
  }

  void draw(const glm::mat4& pixel_from_mesh) {
    const Mesh& mesh = *world_.geometry_of(part_).mesh;
    for (std::uint32_t done = 0; done < Cluster::kTriangles; done += kLanes) {
      const unsigned wanted = entry_.triangles >> done & ((1U << kLanes) - 1);
      if (wanted == 0) continue;
      const std::uint32_t first = entry_.first + done;
      const Triangles triangles = Triangles::run(mesh, first, std::bit_width(wanted));
      draw(triangles, project(pixel_from_mesh, triangles.positions(), tile_.origin()), static_cast<int>(first),
           Mask::from_bits(wanted));
    }
  }

 private:
  /// Projection rounds too much to tell, but in its mesh's own space a floor is level and the eye's height is exact.
  Mask in_plane_with_the_eye(const Triangles& triangles) const {
    const glm::dmat4 world_from_mesh(world_.instances[part_.instance].world_from_mesh);
    const Vec3 eye = glm::vec3(glm::affineInverse(world_from_mesh) * glm::dvec4(eye_, 1));
    const auto [a, b, c] = triangles.positions();
    const Vec3 normal = cross(b - a, c - a);
    return abs(dot(normal, eye - a)) <= 2e-7F * dot(abs(normal), abs(eye) + abs(a));
  }

  HWY_INLINE void draw(const Triangles& triangles, const ProjectedTriangles& corners, int first, Mask lanes) {
    const Extent extent(corners, {0, 0}, tile_.size(), near_);
    lanes &= extent.visible;
    if (!parallel_ && any(lanes & (extent.least_depth <= 0.F))) lanes &= ~in_plane_with_the_eye(triangles);
    if (!any(lanes)) return;
    const Edges edges = Edges::of(corners, parallel_);
    lanes &= (edges.winding != 0.F) & (edges.winding * culled_winding_ <= 0.F);

    const Float side = max(extent.high.x - extent.low.x, extent.high.y - extent.low.y);
    const Mask small = part_.opacity.cut_out ? Mask::nowhere() : lanes & (side < static_cast<float>(kSmallSide));
    if (any(small)) draw_small(edges, extent, first, small);
    if (!any(lanes & ~small)) return;
    const PixelRanges pixels = extent.pixels();
    for_each_lane(lanes & ~small,
                  [&](int lane) { draw_large(edges.only(lane), pixels.first(lane), pixels.last(lane), first + lane); });
  }

  /// Each lane steps through the samples in its own triangle's rectangle.
  HWY_INLINE void draw_small(const Edges& edges, const Extent& extent, int first_triangle, Mask lanes) {
    for (int sample = 0; sample < tile_.sample_count(); ++sample) {
      const glm::vec2 offset = tile_.pattern()[sample];
      const Vec2 first{ceil(extent.low.x - offset.x), ceil(extent.low.y - offset.y)};
      for (Float y = first.y;; y += 1.F) {
        const Mask row = lanes & (y + offset.y < extent.high.y);
        if (!any(row)) break;
        for (Float x = first.x;; x += 1.F) {
          const Vec2 point{x + offset.x, y + offset.y};
          const Mask within = row & (point.x < extent.high.x);
          if (!any(within)) break;
          const Float nearness = line_at(edges.nearness, point);
          const Mask covered =
              within & Edges::is_inside(edges.weights_at(point)) & (nearness <= line_at(nearest_, point));
          if (scattered_.add(covered, tile_.place_of(x, y, sample), nearness))
            scattered_.write(tile_, entry_.part, first_triangle);
        }
      }
    }
    scattered_.write(tile_, entry_.part, first_triangle);
  }

  /// Sorts a vector of blocks at a time into those outside, inside and on an edge.
  void draw_large(const Edges& edges, glm::ivec2 first, glm::ivec2 last, int triangle) {
    constexpr glm::vec2 kHalfBlock(kBlockWidth / 2.F, kBlockHeight / 2.F);
    for (int y = first.y & -kBlockHeight; y <= last.y; y += kBlockHeight) {
      for (int x = first.x & -kBlockWidth; x <= last.x; x += kBlockWidth * kLanes) {
        const Int left = Int::iota() * kBlockWidth + x;
        const Vec2 centre{to_float(left) + kHalfBlock.x, y + kHalfBlock.y};
        const Mask touched = ~(left > last.x) & edges.reaches(centre, kHalfBlock);
        const Mask filled = part_.opacity.cut_out ? Mask::nowhere() : touched & edges.reaches(centre, -kHalfBlock);
        for_each_lane(filled, [&](int lane) { draw_block<false>(edges, {x + lane * kBlockWidth, y}, triangle); });
        for_each_lane(touched & ~filled, [&](int lane) {
          draw_block<true>(edges, {x + lane * kBlockWidth, y}, triangle);
        });
      }
    }
  }

  template <bool TestCoverage>
  HWY_INLINE void draw_block(const Edges& edges, glm::ivec2 block, int triangle) {
    Samples* const samples = tile_.block(block);
    const Vec2* const positions = &tile_.lane_position(0);
    const Vec2 corner{static_cast<float>(block.x), static_cast<float>(block.y)};
    const Int part = entry_.part;
    for (int index = 0, count = tile_.sample_count(); index < count; ++index) {
      const Vec2 point = positions[index] + corner;
      const Float nearness = line_at(edges.nearness, point);
      Samples& held = samples[index];
      Mask wins = (nearness > held.nearness) & (nearness <= line_at(nearest_, point));
      if constexpr (TestCoverage) {
        const Vec3 weights = edges.weights_at(point);
        wins &= Edges::is_inside(weights);
        if (part_.opacity.cut_out && any(wins)) {
          wins = survives_cut(world_, part_, triangle,
                              Vec2{weights.y, weights.z} * (1.F / (weights.x + weights.y + weights.z)), wins);
        }
      } else if (all(wins)) {
        held = {part, triangle, nearness};
        continue;
      } else if (!any(wins)) {
        continue;
      }
      held = {select(wins, part, held.part), select(wins, Int(triangle), held.triangle),
              select(wins, nearness, held.nearness)};
    }
  }

  const World& world_;
  const BinEntry& entry_;
  const Part& part_;
  Tile& tile_;
  const glm::dvec3& eye_;
  bool parallel_;
  float near_;
  Vec3 nearest_;
  float culled_winding_ = 0;
  ScatteredSamples scattered_;
};

/// Whether nearer surfaces already cover all that the entry could.
bool is_covered(const BinEntry& entry, const Tile& tile) {
  const glm::ivec2 last = glm::min(glm::ivec2(entry.last_pixel), tile.size() - 1);
  for (int y = entry.first_pixel.y & -kBlockHeight; y <= last.y; y += kBlockHeight) {
    const Samples* const end = tile.block({last.x, y}) + tile.sample_count();
    Float furthest = kNoEnd;
    for (const Samples* samples = tile.block({entry.first_pixel.x, y}); samples < end; ++samples) {
      furthest = min(furthest, samples->nearness);
    }
    if (any(furthest < entry.nearness)) return false;
  }
  return true;
}

/// The near plane, or the window's, in a tile's pixels.
glm::vec3 nearest_line(const Pass& pass, const Tile& tile) {
  if (!pass.window)
    return {0, 0, nearness_from_depth(static_cast<float>(pass.view.near), pass.view.parallel.has_value())[0]};
  const glm::dvec3 line = nearness_of(pass.window->plane, pass.view);
  return {line.x, line.y, glm::dot(line, glm::dvec3(tile.origin(), 1))};
}

}  // namespace

void rasterise(const Pass& pass, const Bins& bins, std::span<const BinEntry> entries, Tile& tile) {
  std::fill_n(tile.block({0, 0}), kBlocksAcross * kBlocksDown * tile.sample_count(), Samples{kNoPart, 0, kNothingNear});
  const glm::vec3 nearest = nearest_line(pass, tile);
  for (const BinEntry& entry : entries) {
    if (is_covered(entry, tile)) continue;
    EntryRasteriser(pass, entry, nearest, tile).draw(bins.pixel_from_mesh(pass.world.parts[entry.part]));
  }
}

}  // namespace specula::SPECULA_ISA
