#include "render/simd/bins.h"
#include "render/simd/edges.h"
#include "world/simd/texturing.h"

namespace specula::SPECULA_ISA {
namespace {

/// a x + b y + c
struct Line {
  Float a, b, c;

  HWY_INLINE explicit Line(const glm::vec3& coefficients) : a(coefficients.x), b(coefficients.y), c(coefficients.z) {}
  HWY_INLINE Float at(const Vec2& point) const { return mul_add(a, point.x, mul_add(b, point.y, c)); }
};

/// Draws one bin entry into a tile.
class EntryRasteriser {
 public:
  EntryRasteriser(const Pass& pass, const BinEntry& entry, Tile& tile)
      : world_(pass.world),
        entry_(entry),
        part_(world_.parts[entry.part]),
        tile_(tile),
        parallel_(pass.view.parallel.has_value()),
        near_(static_cast<float>(pass.view.near)),
        nearest_(nearness_from_depth(near_, parallel_)) {
    const bool left_handed = glm::dot(glm::cross(pass.view.right, pass.view.up), pass.view.back) < 0;
    if (part_.opacity.one_sided) culled_sign_ = left_handed == world_.instances[part_.instance].mirrored ? 1 : -1;
  }

  void draw(const glm::mat4& pixel_from_mesh) {
    const Mesh& mesh = *world_.geometry_of(part_).mesh;
    for (std::uint32_t done = 0; done < Cluster::kTriangles; done += kLanes) {
      const unsigned wanted = entry_.triangles >> done & ((1U << kLanes) - 1);
      if (wanted == 0) continue;
      const std::uint32_t first = entry_.first + done;
      ProjectedTriangles triangles(pixel_from_mesh, Triangles::run(mesh, first, std::bit_width(wanted)).positions(),
                                   tile_.origin());
      const Extent& extent = triangles.extent;
      Mask lanes = Mask::from_bits(wanted) & triangles.extent.clip({0, 0}, tile_.size(), near_);
      if (!any(lanes)) continue;
      lanes &= holds_a_sample(extent);
      const PerLane<std::int32_t> left = to_int(extent.low.x).values(), top = to_int(extent.low.y).values();
      const PerLane<std::int32_t> right = (to_int(ceil(extent.high.x)) - 1).values();
      const PerLane<std::int32_t> bottom = (to_int(ceil(extent.high.y)) - 1).values();
      for_each_lane(lanes, [&](int lane) {
        const glm::ivec2 low(left[lane], top[lane]), high(right[lane], bottom[lane]);
        const auto triangle = static_cast<int>(first + lane);
        part_.opacity.cut_out ? draw<true>(triangles, lane, triangle, low, high)
                              : draw<false>(triangles, lane, triangle, low, high);
      });
    }
  }

 private:
  /// Most triangles of a dense mesh fall between the samples, and end here.
  HWY_INLINE Mask holds_a_sample(const Extent& extent) const {
    Mask holds = Mask::nowhere();
    for (const glm::vec2& position : tile_.pattern()) {
      holds |= (ceil(extent.low.x - position.x) <= extent.high.x - position.x) &
               (ceil(extent.low.y - position.y) <= extent.high.y - position.y);
    }
    return holds;
  }

  template <bool CutOut>
  HWY_INLINE void draw(const ProjectedTriangles& triangles, int lane, int triangle, glm::ivec2 low, glm::ivec2 high) {
    const Edges edges = triangles.edges(lane);
    if (edges.volume == 0 || edges.volume * culled_sign_ > 0) return;
    const glm::dvec3 weights = (parallel_ ? -triangles.depths(lane) : glm::dvec3(1)) / std::abs(edges.volume);
    const Line nearness_line(edges.lines[0] * weights.x + edges.lines[1] * weights.y + edges.lines[2] * weights.z);
    const Line first(edges.lines[0]), second(edges.lines[1]), third(edges.lines[2]);
    const Float nearest = nearest_;
    const Int part = entry_.part;
    const int sample_count = tile_.sample_count();
    const Vec2* const positions = &tile_.lane_position(0);

    Tile::for_each_block(
        low, high, [&](glm::ivec2 block) __attribute__((always_inline)) {
          Samples* const samples = tile_.block(block);
          const Vec2 corner{static_cast<float>(block.x), static_cast<float>(block.y)};
          for (int index = 0; index < sample_count; ++index) {
            const Vec2 point = positions[index] + corner;
            const Float a = first.at(point), b = second.at(point), c = third.at(point),
                        nearness = nearness_line.at(point);
            Samples& held = samples[index];
            Mask wins = (min(a, min(b, c)) >= 0.F) & (nearness > held.nearness) & (nearness <= nearest);
            if constexpr (CutOut) {
              if (!any(wins)) continue;
              wins &= survives_cut(world_, part_, triangle, Vec2{b, c} * (1.F / (a + b + c)));
            }
            held = {select(wins, part, held.part), select(wins, Int(triangle), held.triangle),
                    select(wins, nearness, held.nearness)};
          }
        });
  }

  const World& world_;
  const BinEntry& entry_;
  const Part& part_;
  Tile& tile_;
  bool parallel_;
  float near_;
  Float nearest_;
  double culled_sign_ = 0;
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

}  // namespace

void rasterise(const Pass& pass, const Bins& bins, std::span<const BinEntry> entries, Tile& tile) {
  std::fill_n(tile.block({0, 0}), kBlocksAcross * kBlocksDown * tile.sample_count(), Samples{kNoPart, 0, kNothingNear});
  for (const BinEntry& entry : entries) {
    if (!is_covered(entry, tile))
      EntryRasteriser(pass, entry, tile).draw(bins.pixel_from_mesh(pass.world.parts[entry.part]));
  }
}

}  // namespace specula::SPECULA_ISA
