#pragma once

#include <glm/glm.hpp>

#include <vector>

#include "scene/gltf/document.h"

namespace specula::gltf {

struct Hierarchy {
  std::vector<glm::dmat4> model_from_node;  ///< For every node of the file.
  std::vector<int> shown;                   ///< The nodes of its default scene, or all if it has no scene.
};

/// Refuses cycles, and nodes with two parents.
Hierarchy read_hierarchy(const Document& document);

/// The transforms of a node's mesh: the node's own, or those of its EXT_mesh_gpu_instancing. `so_far` is the number of
/// instances that the model already has.
std::vector<glm::dmat4> instances_of(const Document& document, const Hierarchy& hierarchy, int node,
                                     std::size_t so_far);

}  // namespace specula::gltf
