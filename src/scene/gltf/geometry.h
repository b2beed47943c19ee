#pragma once

#include <map>
#include <span>
#include <vector>

#include "scene/gltf/hierarchy.h"
#include "scene/scene.h"

namespace specula::gltf {

/// One of the file's meshes in one pose. Nodes that pose a mesh alike share it.
struct MeshUse {
  int mesh = 0;
  std::span<const double> weights;
  int skinned_node = -1;
  std::vector<const tinygltf::Primitive*> primitives;  ///< Those that have triangles.
};

/// What the scene shows, found and held to the limits before any vertex is read.
struct GeometryPlan {
  std::vector<MeshUse> meshes;
  std::vector<Node> nodes;
  std::map<int, int> slots;  ///< By the index of the material, which is -1 for glTF's default.
};

GeometryPlan plan_geometry(const Document& document, const Hierarchy& hierarchy);

/// The plan's meshes, made in parallel.
std::vector<Mesh> make_meshes(const Document& document, const Hierarchy& hierarchy, const GeometryPlan& plan);

}  // namespace specula::gltf
