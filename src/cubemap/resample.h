// Surroundings at another size or in another projection. Each texel is the mean of the light in its area.
#pragma once

#include "cubemap/surroundings.h"

namespace specula {

/// `source_axes` says how the source lies, if it is a Cubemap. The faces are Images.
Cubemap resampled_cubemap(const Surroundings& source, Axes source_axes, int size, Axes axes);

/// An Image of 4 by 2 times `face_size`.
Panorama resampled_panorama(const Surroundings& source, Axes source_axes, int face_size);

/// The next mip level, of the same depth.
Cubemap half_size(const Cubemap& cubemap);

/// Multiply a direction by this to take it from the surroundings' own space to the world, or back.
inline glm::vec3 axis_signs(const Surroundings& surroundings, Axes axes) {
  return axis_signs(std::holds_alternative<Cubemap>(surroundings) ? axes : Axes::direct);
}

}  // namespace specula
