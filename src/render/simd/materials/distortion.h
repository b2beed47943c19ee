#pragma once

#include "render/simd/shade.h"

namespace specula::SPECULA_ISA {

/// The pixels, right and up, by which a normal map moves what a mirror or a pane shows in `view`.
inline Vec2 distortion_offset(const Shading& at, const RaySource& view, float distortion) {
  const Float depth = view.parallel() ? 1.F : max(view.depth_of(at.surface.position), 1e-12F);
  return at.surface.bump.tilt * (distortion * at.pass.distortion_scale / depth);
}

/// Where the view's ray through `point` meets the surface's plane. Past the horizon, it is the surface's own point.
Vec3 onto_plane(const Surface& surface, const RaySource& view, const Vec3& point);

/// How much of the way from the surface to `target` a shifted ray's start can go, and not end up behind a floor, a
/// frame or a wall. It is exactly 1 where nothing is in the way.
Float clear_share(const Shading& at, const Vec3& target, Mask lanes);

/// A jump of some pixels in the offset is an edge, even where all that it reads is filtered.
inline Float detail_of_offset(const Vec2& offset) { return mul_add(offset.x, 0.004F, offset.y * 0.0025F); }

}  // namespace specula::SPECULA_ISA
