#pragma once

#include <optional>

#include "render/renderer.h"

namespace specula {

/// Pixels outside which the view sees nothing of the box, or nothing if it sees none of it.
std::optional<Region> screen_bounds(const View& view, const Bounds& box);

}  // namespace specula
