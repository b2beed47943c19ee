#pragma once

#include <span>
#include <vector>

#include "world/world.h"

namespace specula {

/// A mesh in the world's space, before it becomes an Instance.
struct Placement {
  const Mesh* mesh = nullptr;
  glm::dmat4 world_from_mesh{1};
  int first_body = 0;  ///< The body of slot 0.
  bool casts_shadow = true;
  std::optional<int> mirror;

  int body_of(const MeshPart& part) const { return first_body + part.slot; }
};

/// Gives the world its bodies, its bounds and its shapes' meshes, and says where each mesh stands.
std::vector<Placement> place_objects(World& world, std::span<const View> views);

/// Gives the world its flat mirrors, and adds a mesh for each.
void place_mirrors(World& world, std::vector<Placement>& placements);

/// Tells sheets of glass from solids, and frees the solids from ties with what they stand on.
void settle_glass(World& world, std::vector<Placement>& placements);

}  // namespace specula
