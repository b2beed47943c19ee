// Where an object's keys put it, and what comes with it.
#pragma once

#include "scene/scene.h"

namespace specula {

/// Scales, turns about world X, then Y, then Z, and moves. Turns are in degrees, and exact at multiples of 90.
glm::dmat4 placement(const glm::dvec3& position, const glm::dvec3& rotation, const glm::dvec3& scale);

/// Makes the box's longest side `size`, centres it in X and Z, and stands it on y = 0.
glm::dmat4 fitting(const Bounds& bounds, double size);

/// The smallest box round the model, however its nodes are turned.
Bounds tight_bounds_of(const Model& model);

/// A model's camera or light where `transform` puts the model, so that it sees or lights the model as before.
Lens moved(Lens lens, const glm::dmat4& transform);
Light moved(Light light, const glm::dmat4& transform);

}  // namespace specula
