// Coverage is known at every sample, but a surface is shaded once in each pixel. Then the pixels whose shading has an
// edge, which shows as a jump in their detail, are shaded again at every sample.
#include "base/limits.h"
#include "render/simd/fragment_queue.h"

namespace specula::SPECULA_ISA {
namespace {

/// The cosine of the widest angle between two triangles that are shaded as one.
constexpr float kSameFacing = 0.94F;
/// The most pixel widths of depth between them.
constexpr float kSameDepth = 6;
/// The least second difference of detail that counts as an edge.
constexpr float kEdge = 0.045F;

/// Joins the samples of each pixel that lie on one smooth surface.
class Merger {
 public:
  Merger(const Pass& pass, const Tile& tile)
      : world_(pass.world),
        tile_(tile),
        parallel_(pass.view.parallel.has_value()),
        depth_step_(static_cast<float>(kSameDepth * (pass.view.high.y - pass.view.low.y) / pass.view.size.y)) {}

  void merge(glm::ivec2 block, FragmentQueue& queue) {
    const Samples* const samples = tile_.block(block);
    const int count = tile_.sample_count();
    std::fill_n(free_.begin(), count, Mask::everywhere());
    for (int lead = 0; lead < count; ++lead) {
      if (any(free_[lead])) queue.add(block, gather_from(samples, lead), free_[lead], lead == 0);
    }
  }

 private:
  /// Takes the free samples after `lead` that belong with it.
  HWY_INLINE Fragments gather_from(const Samples* samples, int lead) {
    const Samples& first = samples[lead];
    Fragments sum{first, tile_.lane_position(lead), 1.F};
    std::optional<Int> first_facing;
    for (int index = lead + 1; index < tile_.sample_count(); ++index) {
      const Samples& other = samples[index];
      Mask joins = free_[lead] & free_[index] & (other.part == first.part);
      if (const Mask across = joins & (other.triangle != first.triangle); any(across)) {
        if (!first_facing) first_facing = facings_of(first, free_[lead] & (first.part != kNoPart));
        const Float step = parallel_ ? depth_step_ : first.nearness * depth_step_;
        joins &=
            ~across | (agree(*first_facing, facings_of(other, across)) & (abs(other.nearness - first.nearness) < step));
      }
      free_[index] &= ~joins;
      const Float one = select(joins, Float(1.F), 0.F);
      sum.samples.nearness += select(joins, other.nearness, 0.F);
      sum.position = {mul_add(tile_.lane_position(index).x, one, sum.position.x),
                      mul_add(tile_.lane_position(index).y, one, sum.position.y)};
      sum.share += one;
    }
    const Float mean = 1.F / sum.share;
    return {{first.part, first.triangle, sum.samples.nearness * mean},
            sum.position * mean,
            sum.share * (1.F / tile_.sample_count())};
  }

  Int facings_of(const Samples& samples, Mask lanes) const {
    Int facings = 0;
    for_each_distinct(samples.part, lanes, [&](int part, Mask group) {
      const Facing* all = world_.geometry_of(world_.parts[part]).facings.data();
      facings = select(group, gather(all, select(group, samples.triangle, 0)), facings);
    });
    return facings;
  }

  static Mask agree(Int a, Int b) {
    const auto product = [&](int byte) {
      return to_float((a << (24 - 8 * byte)) >> 24) * to_float((b << (24 - 8 * byte)) >> 24);
    };
    return abs(product(0) + product(1) + product(2)) > kSameFacing * 127 * 127;
  }

  const World& world_;
  const Tile& tile_;
  bool parallel_;
  float depth_step_;
  std::array<Mask, limits::kSamples.most> free_;
};

/// Coverage has smoothed the edges between parts already, so only neighbours on the same part are compared.
Mask has_edge(const Canvas& canvas, int corner, float threshold) {
  const Float detail = canvas.detail.block(corner);
  const Int part = canvas.part.block(corner);
  const auto step_to = [&](int offset) {
    return select(canvas.part.block(corner + offset) == part, canvas.detail.block(corner + offset) - detail, 0.F);
  };
  return max(abs(step_to(-1) + step_to(1)), abs(step_to(-kTileSide) + step_to(kTileSide))) > threshold;
}

Mask kept_pixels(const Tile& tile, glm::ivec2 block) {
  const Int x = lane_column() + block.x, y = lane_row() + block.y;
  return (x > 0) & (x < tile.size().x - 1) & (y > 0) & (y < tile.size().y - 1);
}

/// Shades the pixels that `choose(block)` picks at each of their samples, in place of the light that they had.
template <class Choose>
void shade_every_sample(const Pass& pass, const Path& path, const Tile& tile, Canvas& canvas, Choose choose) {
  const auto count = static_cast<float>(tile.sample_count());
  FragmentQueue queue(pass, path, tile, canvas, 1 / std::sqrt(count));
  tile.for_each_block([&](glm::ivec2 block) {
    Mask lanes = choose(block);
    if (!any(lanes) || !any(lanes &= kept_pixels(tile, block))) return;
    const int corner = Raster<float>::index_of(block);
    for (Raster<float>& channel : canvas.light) channel.set_block(corner, select(lanes, 0.F, channel.block(corner)));
    for (int sample = 0; sample < tile.sample_count(); ++sample) {
      queue.add(block, {tile.block(block)[sample], tile.lane_position(sample), 1 / count}, lanes, false);
    }
  });
  queue.flush();
}

}  // namespace

void shade_tile(const Pass& pass, const Path& path, const Tile& tile, Canvas& canvas) {
  if (pass.world.scene->image.shade_every_sample) {
    return shade_every_sample(pass, path, tile, canvas, [](glm::ivec2) { return Mask::everywhere(); });
  }
  Merger merger(pass, tile);
  FragmentQueue queue(pass, path, tile, canvas, 1);
  tile.for_each_block([&](glm::ivec2 block) { merger.merge(block, queue); });
  queue.flush();
  if (tile.sample_count() == 1) return;
  const float threshold = kEdge / std::sqrt(std::max(pass.exposure_gain, 1.F));
  shade_every_sample(pass, path, tile, canvas,
                     [&](glm::ivec2 block) { return has_edge(canvas, Raster<float>::index_of(block), threshold); });
}

}  // namespace specula::SPECULA_ISA
