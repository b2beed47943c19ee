#pragma once

#include "render/simd/shade.h"

namespace specula::SPECULA_ISA {

/// A lamp as the points of a surface see it, before shadows.
struct Incidence {
  Vec3 direction;  ///< To the lamp.

  Float size;  ///< Its radius at a distance of 1.
  Vec3 light;  ///< Colour times intensity times falloff.
};

Incidence incidence_of(const Lamp& lamp, const Vec3& position);

/// The share of the lamp's light that is not blocked.
Vec3 unblocked_share(const Shading& at, const Lamp& lamp, const Incidence& incidence, Mask lanes);

/// Calls `visit(incidence, L, s)` for each of the lamps that lights any point.
template <class Visit>
HWY_INLINE void for_each_lamp(const Shading& at, std::span<const Lamp> lamps, Visit visit) {
  for (const Lamp& lamp : lamps) {
    const Incidence incidence = incidence_of(lamp, at.surface.position);
    const Vec3 light = incidence.light * max(dot(at.surface.normal(), incidence.direction), 0.F);
    const Mask lit = at.active & (max_component(light) > 0.F);
    if (any(lit)) visit(incidence, light, unblocked_share(at, lamp, incidence, lit));
  }
}

struct DirectLight {
  Vec3 shadowed{0.F};    ///< The sum of s L.
  Vec3 unshadowed{0.F};  ///< The sum of L.
};

HWY_INLINE DirectLight direct_light(const Shading& at, std::span<const Lamp> lamps) {
  DirectLight sum;
  for_each_lamp(at, lamps, [&](const Incidence&, const Vec3& light, const Vec3& share) {
    sum.shadowed += light * share;
    sum.unshadowed += light;
  });
  return sum;
}

}  // namespace specula::SPECULA_ISA
