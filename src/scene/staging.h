// What a scene gets where it does not say: a camera, and for a bare model a studio to stand in.
#pragma once

#include "scene/scene.h"

namespace specula {

/// The box round all that the scene shows, the studio's floor aside.
Bounds bounds_of(const Scene& scene);

/// `lens` moved to see all of the scene from the front, a little right and above, in a picture of `size`.
Lens framed_lens(const Scene& scene, Lens lens, glm::ivec2 size);

/// What a camera sees in a picture of `size`.
View view_of(const Scene& scene, const Camera& camera, glm::ivec2 size);

/// What the user has set for a bare model, and the studio leaves alone.
struct UserChoices {
  bool sky = false, tonemap = false, occlusion = false;
};

/// Lights a bare model with the built-in studio, tone-maps it, and grounds it by occlusion.
void stage_in_studio(Scene& scene, const UserChoices& chosen);

}  // namespace specula
