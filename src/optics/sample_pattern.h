#pragma once

#include <glm/glm.hpp>

#include <vector>

namespace specula {

/// Where a pixel is sampled, from its top-left corner. For 1, 2, 4, 8 and 16 these are the standard MSAA positions of
/// Direct3D and Vulkan. Any other count gets a lattice with one sample in each of as many rows and columns.
std::vector<glm::vec2> sample_pattern(int count);

}  // namespace specula
