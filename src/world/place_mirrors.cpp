#include <algorithm>
#include <map>

#include "base/limits.h"
#include "world/flat_parts.h"
#include "world/placement.h"

namespace specula {
namespace {

double largest(const glm::dvec3& values) { return std::max({values.x, values.y, values.z}); }

/// Past the rounding error of the mirror and of any wall that it lies on, and far too little to see. A plane that lies
/// along the axes has much less of it.
double standoff_for(const Rectangle& mirror, const glm::dvec3& normal, const Bounds& world) {
  const glm::dvec3 reach =
      glm::max(glm::abs(mirror.bottom_left), glm::max(glm::abs(mirror.bottom_right), glm::abs(mirror.top_left)));
  const double wall_reach =
      std::min(largest(glm::max(-world.low, world.high)), 250 * glm::distance(mirror.bottom_right, mirror.top_left));
  const double tilt = glm::dot(glm::abs(normal), glm::dvec3(1)) - largest(glm::abs(normal));
  return 4e-6 * glm::dot(glm::abs(normal), reach) + (4e-7 + 4e-6 * tilt) * std::max(largest(reach), wall_reach);
}

template <class Value>
void copy_corner(const Mesh& mesh, const Attribute<Value>& from, std::uint32_t triangle, int corner,
                 Attribute<Value>& to) {
  if (!from.empty()) to.values.push_back(from.values[mesh.corners_of(from)[triangle][corner]]);
}

/// The flat part in the world's space, pressed into its plane, once on each side of it.
Mesh two_faces(const Placement& placement, const FlatPart& flat, int slot, const FlatMirror& mirror) {
  const Mesh& mesh = *placement.mesh;
  Mesh faces;
  MeshPart part{.slot = slot, .count = static_cast<std::uint32_t>(2 * flat.size())};
  const bool mirrored = glm::determinant(placement.world_from_mesh) < 0;
  for (const double height : {mirror.standoff, -mirror.standoff}) {
    for (const std::uint32_t triangle : flat) {
      faces.triangles.push_back(glm::uvec3(0, 1, 2) + static_cast<std::uint32_t>(faces.positions.size()));
      for (const int corner : {0, mirrored ? 2 : 1, mirrored ? 1 : 2}) {
        const glm::dvec3 point =
            placement.world_from_mesh * glm::dvec4(mesh.positions[mesh.triangles[triangle][corner]], 1);
        const double above = glm::dot(point - mirror.plane.point, mirror.plane.normal);
        faces.positions.emplace_back(point + (height - above) * mirror.plane.normal);
        part.bounds.add(faces.positions.back());
        copy_corner(mesh, mesh.uvs[0], triangle, corner, faces.uvs[0]);
        copy_corner(mesh, mesh.uvs[1], triangle, corner, faces.uvs[1]);
        copy_corner(mesh, mesh.colors, triangle, corner, faces.colors);
      }
    }
  }
  faces.parts = {part};
  return faces;
}

std::optional<Placement> add_mirror(World& world, const Placement& placement, const MeshPart& part,
                                    const FlatPart& flat) {
  const Rectangle rectangle = bounding_rectangle(*placement.mesh, flat, placement.world_from_mesh);
  const glm::dvec3 area =
      glm::cross(rectangle.bottom_right - rectangle.bottom_left, rectangle.top_left - rectangle.bottom_left);
  if (area == glm::dvec3(0)) return std::nullopt;
  world.mirrors.push_back({.body = placement.body_of(part),
                           .rectangle = rectangle,
                           .plane = {rectangle.bottom_left, glm::normalize(area)},
                           .standoff = standoff_for(rectangle, glm::normalize(area), world.bounds)});
  const Mesh& faces = world.made_meshes.emplace_back(two_faces(placement, flat, part.slot, world.mirrors.back()));
  return Placement{&faces, glm::dmat4(1), placement.first_body, placement.casts_shadow,
                   static_cast<int>(world.mirrors.size()) - 1};
}

}  // namespace

void place_mirrors(World& world, std::vector<Placement>& placements) {
  std::map<const MeshPart*, std::vector<FlatPart>> known;
  std::vector<Placement> result;
  for (const Placement& placement : placements) {
    bool replaced = false;
    for (const MeshPart& part : placement.mesh->parts) {
      const Material* material = world.bodies[placement.body_of(part)].material;
      if (material == nullptr || !std::holds_alternative<Mirror>(material->type)) continue;
      if (!known.contains(&part)) known[&part] = find_flat_parts(*placement.mesh, part);
      for (const FlatPart& flat : known[&part]) {
        if (const auto faces = add_mirror(world, placement, part, flat)) result.push_back(*faces);
        replaced = flat.size() == placement.mesh->triangles.size();
      }
    }
    // Otherwise the original stays, out of sight between the two faces.
    if (!replaced) result.push_back(placement);
    limits::kInstances.enforce(result.size());
  }
  placements = std::move(result);
}

}  // namespace specula
