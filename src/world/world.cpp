#include "world/world.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "base/side_by_side.h"
#include "scene/framing.h"
#include "scene/tangents.h"
#include "world/bvh.h"
#include "world/lighting.h"
#include "world/material_traits.h"
#include "world/placement.h"
#include "world/probes.h"
#include "world/ray_plan.h"

namespace specula {
namespace {

/// Floats are fine enough only near the origin, so it moves to what is looked at when that is far off.
glm::dvec3 choose_origin(const Scene& scene) {
  const Bounds bounds = bounds_of(scene);
  if (!bounds.empty() && glm::length(bounds.centre()) > 2 * bounds.longest_side()) return bounds.centre();
  const Lens& lens = scene.cameras[scene.image.camera].lens;
  return glm::length(lens.look_at) > 100 * glm::distance(lens.look_at, lens.position) ? lens.look_at : glm::dvec3(0);
}

Opacity opacity_of(const Material* material) {
  if (material == nullptr) return {.hidden = true};
  const MaterialTraits traits = traits_of(material);
  // A ray must be able to leave a volume through its back.

  return {.one_sided = !material->two_sided && !traits.solid,
          .cut_out = material->alpha_mode == AlphaMode::mask,
          .blended = material->alpha_mode == AlphaMode::blend,
          .tinting = traits.tints};
}

Opacity either(const Opacity& a, const Opacity& b) {
  return {a.hidden || b.hidden, a.one_sided || b.one_sided, a.cut_out || b.cut_out, a.blended || b.blended,
          a.tinting || b.tinting};
}

/// A flat mesh may be scaled to nothing along its normal. Rays need a matrix that can be inverted.
std::optional<glm::dmat4> invertible(glm::dmat4 transform) {
  for (int axis = 0; axis < 3; ++axis) {
    if (glm::dvec3(transform[axis]) != glm::dvec3(0)) continue;
    const glm::dvec3 across = glm::cross(glm::dvec3(transform[(axis + 1) % 3]), glm::dvec3(transform[(axis + 2) % 3]));
    if (across != glm::dvec3(0)) transform[axis] = glm::dvec4(across * 1e-6 / std::sqrt(glm::length(across)), 0);
  }
  return glm::determinant(transform) != 0 ? std::optional(transform) : std::nullopt;
}

void add_instances(World& world, std::span<const Placement> placements) {
  std::unordered_map<const Mesh*, int> geometry_of;
  for (const Placement& placement : placements) {
    const std::optional<glm::dmat4> transform = invertible(placement.world_from_mesh);
    if (!transform) continue;
    const auto [entry, is_new] = geometry_of.try_emplace(placement.mesh, world.geometries.size());
    if (is_new) {
      world.geometries.push_back({.mesh = placement.mesh});
      world.stored_triangles += placement.mesh->triangles.size();
    }
    const double determinant = glm::determinant(*transform);
    const auto instance = static_cast<int>(world.instances.size());
    world.instances.push_back(
        {.geometry = entry->second,
         .first_part = static_cast<int>(world.parts.size()),
         .world_from_mesh = glm::dmat4x3(*transform),
         .normal_matrix = glm::transpose(glm::inverse(glm::dmat3(*transform))) * std::cbrt(std::abs(determinant)),
         .mirrored = determinant < 0,
         .casts_shadow = placement.casts_shadow});
    for (int index = 0; index < std::ssize(placement.mesh->parts); ++index) {
      const int body = placement.body_of(placement.mesh->parts[index]);
      world.parts.push_back({instance, index, body, opacity_of(world.bodies[body].material), placement.mirror});
      world.any_part = either(world.any_part, world.parts.back().opacity);
    }
    world.instanced_triangles += placement.mesh->triangles.size();
  }
}

void prepare_geometries(World& world) {
  std::vector<std::array<bool, 2>> needs_tangents(world.geometries.size());
  for (const Part& part : world.parts) {
    if (part.opacity.hidden) continue;
    for_each_map(world.material_of(part), [&](const Map& map, TextureUse use) {
      if (use == TextureUse::normal) needs_tangents[world.instances[part.instance].geometry][map.uv_set] = true;
    });
  }
  tbb::parallel_for(std::size_t{0}, world.geometries.size(), [&](std::size_t index) {
    Geometry& geometry = world.geometries[index];
    SPECULA_DISPATCH(survey_triangles)(geometry);
    for (const int uv_set : {0, 1}) {
      if (needs_tangents[index][uv_set] && geometry.mesh->tangents.empty() && !geometry.mesh->uvs[uv_set].empty()) {
        geometry.made_tangents[uv_set] = make_tangents(*geometry.mesh, uv_set);
      }
    }
  });
}

std::vector<const Material*> materials_in_use(const World& world) {
  std::set<const Material*> materials;
  for (const Body& body : world.bodies) {
    if (body.material != nullptr) materials.insert(body.material);
  }
  return {materials.begin(), materials.end()};
}

}  // namespace

World build_world(const Scene& scene, std::span<const View> views) {
  World world{.scene = &scene, .origin = choose_origin(scene)};
  std::vector<Placement> placements = place_objects(world, views);
  place_mirrors(world, placements);
  settle_glass(world, placements);
  add_instances(world, placements);
  place_probes(world);
  world.lamps = make_lamps(scene, world.origin);
  const RayPlan plan = plan_rays(world, views);
  world.bvh = std::make_shared<LazyBvh>(plan.thorough_bvh);
  const std::array<std::function<void()>, 4> jobs{
      [&] {
        if (plan.needs_bvh) world.bvh->of(world);
      },
      [&] {
        prepare_geometries(world);
        give_suns_grids(world, plan);
      },
      [&] { world.textures = TextureSet(scene, materials_in_use(world)); },
      [&] { world.sky = make_sky_light(world); },
  };
  side_by_side(jobs.size(), [&](std::size_t job) { jobs[job](); });
  return world;
}

}  // namespace specula
