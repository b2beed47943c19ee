#pragma once

#include "optics/simd/rays.h"
#include "render/pass.h"
#include "world/simd/trace.h"

namespace specula::SPECULA_ISA {

/// What a view's own rays meet first, from its near plane on.
inline Hits first_hits(const Pass& pass, const RaySource& source, const Rays& rays, Mask active) {
  const auto near = static_cast<float>(pass.view.near);
  // Embree's rays cannot begin before their origins, as an oblique orthographic view's may.
  const Float start = near / source.depth_rate(rays.direction), back = min(start, 0.F);
  Hits hits = closest_hits(pass.world, {rays.at(back), rays.direction, start - back}, active, {pass.first_presence});
  hits.distance += back;
  return hits;
}

}  // namespace specula::SPECULA_ISA
