// Rays against the world's BVH.
#pragma once

#include <limits>
#include <span>

#include "base/simd/vectors.h"
#include "world/world.h"

namespace specula::SPECULA_ISA {

constexpr float kNoEnd = std::numeric_limits<float>::infinity();
constexpr int kNoPart = -1;

/// The stretch of each ray between two distances.
struct Segments {
  Vec3 origin, direction;
  Float near = 0.F, far = kNoEnd;
  bool coherent = true;          ///< They start close together and run side by side.
  const SunGrid* sun = nullptr;  ///< The grid of the sun that they all run to, if it has one.
};

struct Hits {
  Int part;  ///< kNoPart where the ray met nothing.
  Int triangle;
  Float distance;
};

/// A body that rays pass by, linked to those that they passed before it.
struct PassedBody {
  int body = 0;
  const PassedBody* earlier = nullptr;
};

/// What rays do not stop at, besides hidden parts, the backs of one-sided ones and the holes in cut-outs.
struct Exclusions {
  std::span<const Presence> presence;  ///< For each body, or empty where all are shown.
  const PassedBody* passed = nullptr;
  /// Blended and tinting surfaces nearer than this have been drawn already.
  const Float* layers_done = nullptr;
  std::optional<int> only_body;  ///< All others are passed by.
};

Hits closest_hits(const World& world, const Segments& segments, Mask active, const Exclusions& exclusions);

/// Where glass that reads the colour buffer lies in the way.
Mask meets_glass(const World& world, const Segments& segments, Mask active, const Exclusions& exclusions);

/// The share of light that gets from one end to the other. It is 1 in lanes that are not active.
Vec3 transmittance(const World& world, const Segments& segments, Mask active, std::span<const Presence> presence);

}  // namespace specula::SPECULA_ISA
