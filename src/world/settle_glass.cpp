#include <glm/gtc/matrix_transform.hpp>

#include <map>

#include "world/flat_parts.h"
#include "world/material_traits.h"
#include "world/placement.h"

namespace specula {
namespace {

/// Too little to see, but it leaves air between a solid's underside and the floor.
constexpr double kShrink = 1 - 4e-4;

}  // namespace

void settle_glass(World& world, std::vector<Placement>& placements) {
  std::map<const MeshPart*, bool> sheets;
  std::vector<int> sheet_count(world.bodies.size()), part_count(world.bodies.size());
  for (Placement& placement : placements) {
    bool all_solid = true;
    Box<float> bounds;
    for (const MeshPart& part : placement.mesh->parts) {
      const int body = placement.body_of(part);
      const bool bends = traits_of(world.bodies[body].material).solid;
      if (bends && !sheets.contains(&part)) sheets[&part] = is_sheet(*placement.mesh, part);
      const bool sheet = bends && sheets[&part];
      all_solid = all_solid && bends && !sheet;
      sheet_count[body] += sheet ? 1 : 0;
      world.bodies[body].sheet = sheet_count[body] == ++part_count[body];
      bounds.add(part.bounds);
    }
    if (!all_solid) continue;
    const glm::dvec3 centre = bounds.centre();
    placement.world_from_mesh =
        glm::translate(glm::scale(glm::translate(placement.world_from_mesh, centre), glm::dvec3(kShrink)), -centre);
  }
}

}  // namespace specula
