#pragma once

#include "render/simd/shade.h"

namespace specula::SPECULA_ISA {

/// mix(surface, tint E, k), where `see(share)` gives E, of which that share will be kept.
template <class See>
Radiance over_diffuse(const Shading& at, const glm::vec3& tint, Float k, See see) {
  const Vec3 kept = Vec3(tint) * k;
  const Radiance seen = any(at.active & (k > 0.F)) ? see(max_component(kept)) * kept : Radiance{};
  return any(at.active & (k < 1.F)) ? seen + shade(Diffuse{}, at) * Vec3(1.F - k) : seen;
}

}  // namespace specula::SPECULA_ISA
