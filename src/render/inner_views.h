#pragma once

#include "render/draw_view.h"

namespace specula {

/// The pictures that a take's tricks read, with their views in the scene's space.
std::vector<InnerView> draw_inner_views(const Take& take, const Captures& without_probes);

}  // namespace specula
