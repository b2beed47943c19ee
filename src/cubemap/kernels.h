// The SIMD inner loops of resampling and prefiltering.
#pragma once

#include <optional>
#include <span>

#include "base/isa.h"
#include "cubemap/light_tree.h"
#include "cubemap/sampler.h"

namespace specula {

struct Resampling {
  const Sampler& source;
  glm::vec3 signs;        ///< From the target's space to the source's.
  int samples;            ///< Along each side of a texel.
  bool staggered = true;  ///< No two samples share a row or a column, so that fine stripes do not beat with them.
};

/// Fills row `y` of a cube's face, or with no face of a panorama.
template <Isa>
void resample_row(const Resampling& resampling, std::optional<int> face, int y, Image& target);

/// A rectangle of a face's texels.
struct FaceTile {
  CubeFace face;  ///< In the world's axes.
  glm::ivec2 corner, size;
};

/// Gives each of the tile's texels the mean of the lights, weighted by the GGX lobe about its direction.
template <Isa>
void gather_lights(std::span<const Patch> lights, float alpha, const FaceTile& tile, Image& target);

}  // namespace specula
