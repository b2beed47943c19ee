#pragma once

#include "base/simd/vectors.h"
#include "optics/cube.h"

namespace specula::SPECULA_ISA {

/// The direction, not of unit length, of a face's point.
inline Vec3 face_direction(const CubeFace& face, Float a, Float b) {
  return mul_add(Vec3(face.right), a, mul_add(Vec3(face.down), b, Vec3(face.centre)));
}

}  // namespace specula::SPECULA_ISA
