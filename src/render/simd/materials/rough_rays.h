// What the rays of a rough surface see, averaged over a fixed set of its facets, and so free of noise.
#pragma once

#include "render/simd/shade.h"

namespace specula::SPECULA_ISA {

struct Roughness {
  Float here;
  float most;  ///< Anywhere on the material.
};

/// `share` is how much of the result the material will keep. Rays that meet nothing see `sky`, the prefiltered
/// mean of the whole lobe, as a few rays would cut a sun into streaks.
Radiance rough_reflection(const Shading& at, const Vec3& normal, const Roughness& roughness, const Vec3& sky,
                          Float share, Mask lanes);

/// Through a thin wall, or through a volume and dimmed by it.
Radiance rough_transmission(const Shading& at, const Pbr& pbr, const Roughness& roughness, Float share, Mask lanes);

}  // namespace specula::SPECULA_ISA
