#pragma once

#include <memory>

#include "cubemap/surroundings.h"

namespace specula {

/// Which look-ups an Environment must serve besides the unfiltered one. Each takes time to prepare.
struct EnvironmentUses {
  bool filtered = false;    ///< look_up with a spread wider than a texel.
  bool irradiance = false;  ///< look_up_irradiance.
  bool rough = false;       ///< look_up_rough.
};

/// Surroundings made ready for the look-ups in simd/look_up.h.
struct Environment;

/// `axes` says how a Cubemap lies in the world, and does not touch a Panorama.
std::shared_ptr<const Environment> make_environment(std::shared_ptr<const Surroundings> surroundings, Axes axes,
                                                    EnvironmentUses uses);

}  // namespace specula
