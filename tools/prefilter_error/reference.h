// The GGX prefilter by its definition, summed over every texel of a panorama. It shares no code with the product's.
#pragma once

#include "cubemap/surroundings.h"

namespace specula {

/// The direction, in the world's axes, of a texel's centre.
glm::dvec3 texel_direction(int face, int x, int y, int size, Axes axes);

/// The mean of the panorama's light, weighted by GGX's D(h) and by n.l, with the view along the normal.
glm::dvec3 reference_prefilter(const Image& panorama, const glm::dvec3& normal, double alpha);

/// |level - reference| / reference, over the channels of up to `samples` by `samples` texels of each face. They are
/// evenly spread, and include the face's edges and corners.
struct RelativeError {
  double mean = 0, largest = 0;
};
RelativeError prefilter_error(const Image& panorama, const Cubemap& level, Axes axes, double alpha, int samples);

}  // namespace specula
