#pragma once

#include "render/simd/shade.h"

namespace specula::SPECULA_ISA {

/// The cosine-weighted share of the sky that nothing within `image.occlusion` blocks.
Float traced_openness(const Shading& at);

inline Float openness(const Shading& at) { return at.pass.occlusion == nullptr ? 1.F : traced_openness(at); }

}  // namespace specula::SPECULA_ISA
