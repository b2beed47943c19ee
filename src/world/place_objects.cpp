#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numbers>

#include "base/limits.h"
#include "scene/shapes.h"
#include "world/placement.h"

namespace specula {
namespace {

constexpr double kFewestSegments = 64, kMostSegments = 2048;

/// Enough that no chord strays a quarter of a pixel from its circle, in any of the views.
int segments_for(const Shape& shape, const glm::dmat4& scene_from_shape, std::span<const View> views) {
  if (shape.kind == Shape::Kind::plane || shape.kind == Shape::Kind::quad || shape.kind == Shape::Kind::box) return 4;
  const glm::dmat3 axes(scene_from_shape);
  const double radius = std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])}) / 2;
  double radius_in_pixels = 0;
  for (const View& view : views) {
    const double gap = glm::distance(view.eye, glm::dvec3(scene_from_shape[3])) - radius;
    const double depth = view.parallel ? 1 : std::max(gap, radius / 16);
    radius_in_pixels = std::max(radius_in_pixels, radius / depth * view.size.y / (view.high.y - view.low.y));
  }
  // A chord of a circle of n segments strays r (pi / n)^2 / 2, and a sphere's diagonals twice that.
  const double segments = 2 * std::numbers::pi * std::sqrt(radius_in_pixels);
  return static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::clamp(segments, kFewestSegments, kMostSegments))));
}

void add_bodies(World& world, int object_index) {
  const Scene& scene = *world.scene;
  const Object& object = scene.objects[object_index];
  for (int slot = 0; slot < std::ssize(object.materials); ++slot) {
    Body body{.name = {object_index, slot}};
    if (const std::optional<int>& material = object.materials[slot]) {
      body.material = &scene.materials[*material];
      body.effects = body.material->effects.value_or(scene.image.effects);
      for_each_map(*body.material, [&](const Map&, TextureUse) { body.textured = true; });
    }
    world.bodies.push_back(body);
  }
}

}  // namespace

std::vector<Placement> place_objects(World& world, std::span<const View> views) {
  const Scene& scene = *world.scene;
  std::vector<Placement> placements;
  std::map<std::tuple<Shape::Kind, float, int>, const Mesh*> shapes;
  const glm::dmat4 world_from_scene = glm::translate(glm::dmat4(1), -world.origin);

  for (int index = 0; index < std::ssize(scene.objects); ++index) {
    const Object& object = scene.objects[index];
    const auto first_body = static_cast<int>(world.bodies.size());
    add_bodies(world, index);
    const auto place = [&](const Mesh& mesh, const glm::dmat4& model_from_mesh) {
      const glm::dmat4 scene_from_mesh = glm::translate(object.world_from_model * model_from_mesh, mesh.origin);
      const Placement placement{&mesh, world_from_scene * scene_from_mesh, first_body, object.shadow};
      bool shown = false;
      for (const MeshPart& part : mesh.parts) {
        Body& body = world.bodies[placement.body_of(part)];
        if (body.material == nullptr) continue;
        body.bounds.add(part.bounds.transformed(placement.world_from_mesh));
        world.bounds.add(body.bounds);
        shown = true;
      }
      if (shown) placements.push_back(placement);
      limits::kInstances.enforce(placements.size());
    };

    if (const auto* shape = std::get_if<Shape>(&object.geometry)) {
      const int segments = segments_for(*shape, object.world_from_model, views);
      const Mesh*& mesh = shapes[{shape->kind, shape->thickness, segments}];
      if (mesh == nullptr) mesh = &world.made_meshes.emplace_back(tessellate(*shape, segments));
      place(*mesh, glm::dmat4(1));
    } else {
      const Model& model = scene.models[std::get<int>(object.geometry)];
      for (const Node& node : model.nodes) place(model.meshes[node.mesh], node.model_from_mesh);
    }
  }
  return placements;
}

}  // namespace specula
