// Transcendental functions on lanes, from Highway's maths library.
#pragma once

#include <numbers>

#include "base/simd/lanes.h"

#include <hwy/contrib/math/math-inl.h>

namespace specula::SPECULA_ISA {

constexpr float kPi = std::numbers::pi_v<float>;

inline Float exp(Float a) { return hn::Exp(FloatTag(), a.raw); }
inline Float log(Float a) { return hn::Log(FloatTag(), a.raw); }

inline Float sin(Float a) { return hn::Sin(FloatTag(), a.raw); }
inline Float cos(Float a) { return hn::Cos(FloatTag(), a.raw); }

/// Exact at powers of two and straight between them, which is all that choosing a mip level needs.
inline Float rough_log2(Float a) { return mul_add(to_float(bits_of(a)), 0x1p-23F, -127.F); }

inline Float atan2(Float y, Float x) {
  const Float ratio = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), 1e-30F);
  const Float octant = hn::Atan(FloatTag(), ratio.raw);
  const Float quadrant = select(abs(y) > abs(x), kPi / 2 - octant, octant);
  return copy_sign(select(x < 0.F, kPi - quadrant, quadrant), y);
}

}  // namespace specula::SPECULA_ISA
