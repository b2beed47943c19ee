// What an Environment holds. Only its maker and its look-ups include this.
#pragma once

#include <deque>
#include <vector>

#include "cubemap/environment.h"
#include "cubemap/sampler.h"

namespace specula {

/// Rough levels for each halving of alpha. With only one, a highlight between two levels would be a quarter too bright.
constexpr int kRoughLevelsAnOctave = 2;

struct Environment {
  glm::vec3 signs{1};  ///< From the world to the space of all that is below.
  float texels_a_radian = 0;
  std::vector<Sampler> mips;   ///< The source, then cubemaps that are each half as fine as the one before.
  std::vector<Sampler> rough;  ///< From an alpha of 1, which is also the irradiance, down to `least_alpha`.
  float least_alpha = 1;

  std::shared_ptr<const Surroundings> source;
  std::deque<Surroundings> made;
};

}  // namespace specula
