#pragma once

#include "base/simd/vectors.h"

namespace specula::SPECULA_ISA {

/// What a GGX surface reflects of an even sky after one bounce is `head_on * F0 + grazing * F90`.
struct GgxAlbedo {
  Float head_on, grazing;
};

GgxAlbedo ggx_albedo(Float n_dot_v, Float roughness);

}  // namespace specula::SPECULA_ISA
