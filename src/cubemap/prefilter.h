#pragma once

#include <array>

#include "cubemap/light_tree.h"

namespace specula {

/// Nine RGB coefficients, in the order and basis of three.js's SphericalHarmonics3.
using Harmonics = std::array<glm::vec3, 9>;

/// Blurs surroundings by GGX lobes, with the normal, the view and the reflection in one direction, weighted by n.l.
///
/// Nothing is sampled at random. Each tile of the result sums the whole sky, as a few hundred lights from a LightTree:
/// small ones where the sky is near or bright, and large ones where it is far and dim.
class Prefilter {
 public:
  /// The widest light that may be taken, over its distance. Time falls with the square of it, and error grows so.
  static constexpr float kFine = 0.3F, kQuick = 0.6F;

  /// `axes` says how a Cubemap lies. Alpha is the square of perceptual roughness.
  Prefilter(const Surroundings& surroundings, Axes axes, float least_alpha, float coarseness);

  /// The faces are Images. At an alpha of 1 the lobe is the cosine, and they hold irradiance over pi.
  Cubemap blurred(float alpha, int size, Axes axes) const;

  /// Those of the light itself, in the world's axes.
  Harmonics harmonics() const;

 private:
  float coarseness_;
  LightTree tree_;
};

}  // namespace specula
