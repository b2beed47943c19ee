#pragma once

#include <glm/glm.hpp>

#include <vector>

namespace specula {

/// A sunflower of points that cover the unit disc evenly, from the centre outwards.
std::vector<glm::vec2> disc_points(int count);

}  // namespace specula
