// What to build for the rays to come. It decides how long a picture takes, not what it shows.
#pragma once

#include <span>
#include <vector>

#include "world/world.h"

namespace specula {

struct RayPlan {
  std::vector<int> suns;  ///< The lamps that get a SunGrid.
  std::size_t cells = 1;  ///< In each of those.
  /// Rays are sure to need it, or likely to. Built ahead, it gets every thread, which it may not once tiles are drawn.
  bool needs_bvh = true;
  bool thorough_bvh = false;
};

/// The world has its instances, probes and lamps.
RayPlan plan_rays(const World& world, std::span<const View> views);

/// The world has its clusters too.
void give_suns_grids(World& world, const RayPlan& plan);

}  // namespace specula
