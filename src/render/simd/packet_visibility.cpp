#include <tbb/parallel_for.h>

#include <atomic>

#include "render/simd/first_hits.h"
#include "render/simd/tile.h"

namespace specula {
namespace SPECULA_ISA {

void trace_visibility(const Pass& pass, Tile& tile) {
  const RaySource source(pass.view);
  tile.for_each_block([&](glm::ivec2 block) {
    const glm::vec2 corner = tile.origin() + block;
    for (int sample = 0; sample < tile.sample_count(); ++sample) {
      const Rays rays = source.through(tile.lane_position(sample) + Vec2{corner.x, corner.y}, 1);
      const Hits hits = first_hits(pass, source, rays, Mask::everywhere());
      const Mask found = hits.part != kNoPart;
      const Float nearness = nearness_from_depth(hits.distance * source.depth_rate(rays.direction), source.parallel());
      tile.block(block)[sample] = {hits.part, select(found, hits.triangle, 0), select(found, nearness, kNothingNear)};
    }
  });
}

}  // namespace SPECULA_ISA

template <>
std::vector<bool> find_seen_mirrors<kIsa>(const Pass& pass) {
  using namespace SPECULA_ISA;
  std::vector<std::atomic<bool>> seen(pass.world.mirrors.size());
  const RaySource source(pass.view);
  tbb::parallel_for(0, seen.empty() ? 0 : pass.view.size.y, [&](int y) {
    for (int x = 0; x < pass.view.size.x; x += kLanes) {
      const Rays rays = source.through({Float::iota() + (x + 0.5F), y + 0.5F}, 1);
      const Int parts = first_hits(pass, source, rays, Mask::first(std::min(kLanes, pass.view.size.x - x))).part;
      for_each_distinct(parts, parts != kNoPart, [&](int part, Mask) {
        if (const std::optional<int>& mirror = pass.world.parts[part].mirror) seen[*mirror] = true;
      });
    }
  });
  return {seen.begin(), seen.end()};
}

}  // namespace specula
