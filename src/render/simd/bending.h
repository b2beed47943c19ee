// The rays that stand in for look-ups when effects are traced.
#pragma once

#include "render/simd/shade.h"

namespace specula::SPECULA_ISA {

/// The rays that a surface reflects about `normal`. They never point into it.
Rays reflected_rays(const Shading& at, const Vec3& normal);

/// The rays that it refracts about `normal`, or reflects where nothing gets through.
Rays refracted_rays(const Shading& at, const Vec3& normal, float ratio);

struct Crossing {
  Radiance light;
  Float distance_inside;
};

/// What is seen through a solid by rays that bend about `normal`, their cones widened by `spread`. They bend again at
/// each crossing of its surface, and reflect where they cannot leave. `ratio` is the index outside over the index
/// inside.
Crossing through_solid(const Shading& at, const Path& path, const Vec3& normal, float ratio, Float spread, Mask lanes);

}  // namespace specula::SPECULA_ISA
