#pragma once

#include <glm/glm.hpp>

#include <span>
#include <vector>

#include "scene/gltf/primitive.h"
#include "scene/mesh.h"

namespace specula::gltf {

/// How a node bends its mesh.
struct Pose {
  std::span<const double> weights;  ///< Of the morph targets.
  std::vector<glm::mat4> joints;    ///< Each from the mesh at rest to the mesh posed. Empty if there is no skin.
};

/// The primitive's triangles and vertices, morphed and then skinned. The mesh has no parts yet.
Mesh posed_mesh(Primitive primitive, const Pose& pose);

}  // namespace specula::gltf
