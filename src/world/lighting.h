#pragma once

#include "world/world.h"

namespace specula {

std::vector<Lamp> make_lamps(const Scene& scene, const glm::dvec3& origin);

/// The sky, ready for the look-ups that the world's bodies make.
SkyLight make_sky_light(const World& world);

}  // namespace specula
