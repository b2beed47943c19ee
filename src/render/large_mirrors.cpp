#include "render/large_mirrors.h"

#include "render/screen_bounds.h"
#include "world/material_traits.h"

namespace specula {
namespace {

/// Each has all the world's triangles binned again.
constexpr std::size_t kMostMirrors = 4;
constexpr double kLeastShareOfThePicture = 1.0 / 8, kLeastPixelsForATriangle = 2;

bool shows_only_its_view(const Material& material) {
  return is_perfect_mirror(material) && std::get<Mirror>(material.type).near_offset == 0 && !material.normal_map &&
         material.emission.value == glm::vec3(0) && material.alpha_mode == AlphaMode::opaque;
}

Pass pass_through(const Pass& parent, int mirror) {
  const FlatMirror& flat = parent.world.mirrors[mirror];
  const View& view = parent.view;
  const double height = glm::dot(flat.plane.normal, view.eye - flat.plane.point);
  const double side = view.parallel ? -glm::dot(flat.plane.normal, *view.parallel) : height;
  const auto lifted = [&](double by) {
    return Plane{flat.plane.point + flat.plane.normal * std::copysign(by, side), flat.plane.normal};
  };

  Pass pass = parent;
  pass.view = reflected_view(view, lifted(flat.standoff));
  pass.first_presence = pass.presence;
  // Past any wall that the mirror lies on, and past the rounding of depths.
  pass.window = {mirror, lifted(3 * flat.standoff + 4e-6 * std::abs(height))};
  return pass;
}

}  // namespace

std::vector<LargeMirror> large_mirrors(const Pass& pass) {
  const World& world = pass.world;
  std::vector<LargeMirror> found;
  if (pass.bounces >= world.scene->image.depth) return found;
  const double least_pixels = std::max(kLeastShareOfThePicture * pass.view.size.x * pass.view.size.y,
                                       kLeastPixelsForATriangle * world.instanced_triangles);
  for (int index = 0; index < std::ssize(world.parts) && found.size() < kMostMirrors; ++index) {
    const Part& part = world.parts[index];
    if (!part.mirror || pass.mirror_pictures.contains(*part.mirror) || !shows_only_its_view(world.material_of(part)))
      continue;
    // A flat mirror's mesh is in the world's space.
    const Box<float>& box = world.geometry_of(part).mesh->parts[part.mesh_part].bounds;
    const std::optional<Region> region = screen_bounds(pass.view, {box.low, box.high});
    if (!region || 1.0 * region->size.x * region->size.y < least_pixels) continue;
    found.push_back({index, std::get<Mirror>(world.material_of(part).type).share.tint, TileRange::covering(*region),
                     pass_through(pass, *part.mirror)});
  }
  return found;
}

}  // namespace specula
