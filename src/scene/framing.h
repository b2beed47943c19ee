// Where a scene lies, and the camera that frames it.
#pragma once

#include "scene/scene.h"

namespace specula {

/// The box round all that the scene shows, the studio's floor aside.
Bounds bounds_of(const Scene& scene);

/// `lens` moved to see all of the scene from the front, a little right and above, in a picture of `size`.
Lens framed_lens(const Scene& scene, Lens lens, glm::ivec2 size);

/// What a camera sees in a picture of `size`.
View view_of(const Scene& scene, const Camera& camera, glm::ivec2 size);

}  // namespace specula
