#pragma once

#include "render/draw_view.h"

namespace specula {

/// Renders the camera textures and, if asked, the probes that materials read.
Captures capture(const World& world, bool with_probes);

/// What the scene's camera texture shows, as its camera sees it.
Shot feed_shot(const Scene& scene, const CameraTexture& feed);

/// A shot in the scene's space as a take in the world's.
Take take_of(const World& world, const Captures& captures, Shot shot);

/// One face of one of the world's probes. `without_probes` must have none, so that their look-ups are traced.
Take probe_take(const World& world, const Captures& without_probes, int probe, int face, Axes axes);

}  // namespace specula
