#pragma once

#include <vector>

#include "cli/bake_settings.h"
#include "cubemap/prefilter.h"

namespace specula {

/// Light at the sizes, and in the projection and axes, that a bake stores it in.
struct BakeLevels {
  std::vector<Surroundings> levels;
  std::optional<Harmonics> harmonics;
};

/// `axes` says how the source lies, if it is a Cubemap. One of the right size and projection is only rearranged.
BakeLevels make_levels(Surroundings source, Axes axes, int size, const BakeSettings& settings);

}  // namespace specula
