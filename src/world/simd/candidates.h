#pragma once

#include "world/simd/triangles.h"

namespace specula::SPECULA_ISA {

/// Hits on one part that a filter may yet pass by. Only `lanes` hold any, but all lanes name a triangle of the part.
struct Candidates {
  Mask lanes;
  int part;
  Int triangle;
  Barycentric at;
  Float distance;
  Mask from_behind;
};

}  // namespace specula::SPECULA_ISA
