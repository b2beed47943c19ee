#pragma once

#include "base/simd/vectors.h"

namespace specula::SPECULA_ISA {

/// What a ray brings back.
struct Radiance {
  Vec3 color{0.F};
  /// The share that a transparent picture leaves to its background. `color` holds only the rest.
  Float clear = 0.F;
  /// A number that jumps between neighbouring pixels wherever the colour has an edge that no filter has smoothed: a
  /// shadow's, or a silhouette's in a mirror. A jump of 1 is about as visible as black against white.
  Float detail = 0.F;

  /// Light whose textures are filtered already, and which would be `untextured` without them.
  static Radiance shaded(const Vec3& color, const Vec3& untextured) {
    return {color, 0.F, sqrt(clamp(dot(untextured, {0.3F, 0.5F, 0.2F}), 0.F, 4.F))};
  }
  static Radiance shaded(const Vec3& color) { return shaded(color, color); }
};

inline Radiance operator+(const Radiance& a, const Radiance& b) {
  return {a.color + b.color, a.clear + b.clear, a.detail + b.detail};
}

/// The light behind a coloured filter. One alpha cannot tint a background, so the tint is what it would be over white.
inline Radiance operator*(const Radiance& light, const Vec3& filter) {
  const Float passed = saturate(min(filter.x, min(filter.y, filter.z)));
  return {mul_add(filter - Vec3(passed), light.clear, light.color * filter), light.clear * passed,
          light.detail * sqrt(max(max_component(filter), 0.F))};
}

inline Radiance select(Mask mask, const Radiance& yes, const Radiance& no) {
  return {select(mask, yes.color, no.color), select(mask, yes.clear, no.clear), select(mask, yes.detail, no.detail)};
}

}  // namespace specula::SPECULA_ISA
