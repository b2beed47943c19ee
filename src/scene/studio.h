#pragma once

#include "scene/scene.h"

namespace specula {

/// What the user has set for a bare model, and the studio leaves alone.
struct UserChoices {
  bool sky = false, tonemap = false, occlusion = false;
};

/// Lights a bare model with the built-in studio, tone-maps it, and grounds it by occlusion.
void stage_in_studio(Scene& scene, const UserChoices& chosen);

}  // namespace specula
