#pragma once

#include <glm/glm.hpp>

#include <vector>

namespace specula::bench {

/// Triangles whose corners have one index for position, normal and UV, as vertex buffers want them.
struct PlainMesh {
  std::vector<glm::vec3> positions, normals;
  std::vector<glm::vec2> uvs;  ///< Empty unless it is textured.
  std::vector<glm::uvec3> triangles;
};

}  // namespace specula::bench
