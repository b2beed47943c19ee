#pragma once

#include "base/simd/vectors.h"
#include "cubemap/sampler.h"

namespace specula::SPECULA_ISA {

/// The bilinearly filtered light in a direction, which is in the sampler's own space and of any length. It is
/// continuous across a cube's edges and corners, and a panorama's seam and poles. Any value is safe in any lane.
Vec3 sample(const Sampler& sampler, const Vec3& direction);

}  // namespace specula::SPECULA_ISA
