// What the rays of a rough surface see, averaged over a fixed set of its facets, and so free of noise.
#pragma once

#include "render/simd/shade.h"

namespace specula::SPECULA_ISA {

/// `share` is how much of the result the material will keep.
Radiance rough_reflection(const Shading& at, const Vec3& normal, Float roughness, Float share, Mask lanes);

/// Through a thin wall, or through a volume and dimmed by it.
Radiance rough_transmission(const Shading& at, const Pbr& pbr, Float roughness, Float share, Mask lanes);

}  // namespace specula::SPECULA_ISA
