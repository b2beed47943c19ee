#pragma once

#include "world/world.h"

namespace specula {

/// Gives the world its probes, the bodies' own included, and tells each body which one it names.
void place_probes(World& world);

/// How each body appears to a probe.
std::vector<Presence> presence_in_probe(const World& world, int probe);

}  // namespace specula
