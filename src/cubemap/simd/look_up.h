// Look-ups in an Environment, without seams. Directions are in the world's axes and of unit length. Any value, NaN
// too, is safe in a lane whose result is not wanted.
#pragma once

#include "base/simd/vectors.h"
#include "cubemap/environment.h"

namespace specula::SPECULA_ISA {

/// The mean light in a cone `spread` radians across.
Vec3 look_up(const Environment& environment, const Vec3& direction, Float spread);

/// The light that a GGX lobe of this perceptual roughness gathers. It is look_up at roughness 0.
Vec3 look_up_rough(const Environment& environment, const Vec3& direction, Float roughness, Float spread);

/// The cosine-weighted mean of the light about `normal`.
Vec3 look_up_irradiance(const Environment& environment, const Vec3& normal);

}  // namespace specula::SPECULA_ISA
