#pragma once

#include "optics/simd/rays.h"
#include "render/pass.h"
#include "world/simd/trace.h"

namespace specula::SPECULA_ISA {

/// What a view's own rays meet first, from its near plane or its window on.
inline Hits first_hits(const Pass& pass, const RaySource& source, const Rays& rays, Mask active) {
  Float start = static_cast<float>(pass.view.near) / source.depth_rate(rays.direction);
  if (pass.window) {
    const Vec3 normal = glm::vec3(pass.window->plane.normal);
    start = dot(Vec3(pass.window->plane.point) - rays.origin, normal) / dot(rays.direction, normal);
  }
  // Embree's rays cannot begin before their origins, as an oblique orthographic view's may.
  const Float back = min(start, 0.F);
  Hits hits = closest_hits(pass.world, {rays.at(back), rays.direction, start - back}, active, {pass.first_presence});
  hits.distance += back;
  return hits;
}

}  // namespace specula::SPECULA_ISA
