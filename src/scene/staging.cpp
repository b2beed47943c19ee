#include "scene/staging.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

#include "scene/shapes.h"
#include "scene/studio_sky.h"

namespace specula {
namespace {

/// How far the studio's occlusion reaches, in longest sides of the model.
constexpr double kOcclusionReach = 0.2;
/// The share of the picture's width or height that a framed scene fills.
constexpr double kFill = 0.88;

/// Calls `visit` with the world-space box of each part that the scene shows.
template <class Visit>
void for_each_box(const Scene& scene, Visit visit) {
  const auto shown = [&](const std::optional<int>& material) {
    return material && !std::holds_alternative<Ground>(scene.materials[*material].type);
  };
  for (const Object& object : scene.objects) {
    if (const auto* shape = std::get_if<Shape>(&object.geometry)) {
      if (shown(object.materials[0])) visit(bounds_of(*shape).transformed(object.world_from_model));
      continue;
    }
    const Model& model = scene.models[std::get<int>(object.geometry)];
    for (const Node& node : model.nodes) {
      const Mesh& mesh = model.meshes[node.mesh];
      const glm::dmat4 world_from_mesh = glm::translate(object.world_from_model * node.model_from_mesh, mesh.origin);
      for (const MeshPart& part : mesh.parts) {
        if (shown(object.materials[part.slot])) visit(part.bounds.transformed(world_from_mesh));
      }
    }
  }
}

void add_ground(Scene& scene, const Bounds& bounds) {
  const double side = bounds.longest_side();
  // A hair below the model, so that a flat underside does not tie with it.
  const glm::dvec3 centre(bounds.centre().x, bounds.low.y - 1e-3 * side, bounds.centre().z);
  const glm::dvec3 scale = glm::dvec3(bounds.size().x, side, bounds.size().z) + 2.0 * scene.image.occlusion;
  scene.materials.push_back({.name = "studio floor", .type = Ground{}, .two_sided = false});
  scene.objects.push_back({.name = "studio floor",
                           .geometry = Shape{Shape::Kind::plane},
                           .world_from_model = glm::scale(glm::translate(glm::dmat4(1), centre), scale),
                           .materials = {static_cast<int>(scene.materials.size()) - 1},
                           .shadow = false});
}

}  // namespace

Bounds bounds_of(const Scene& scene) {
  Bounds bounds;
  for_each_box(scene, [&](const Bounds& box) { bounds.add(box); });
  return bounds;
}

Lens framed_lens(const Scene& scene, Lens lens, glm::ivec2 size) {
  const Bounds bounds = bounds_of(scene);
  const double radius = bounds.empty() ? 0 : glm::length(bounds.size()) / 2;
  lens.look_at = bounds.empty() ? glm::dvec3(0) : bounds.centre();
  const glm::dvec3 back = glm::normalize(glm::dvec3(0.42, 0.3, 1));
  lens.position = lens.look_at + back;

  const View view = camera_view({lens.position, lens.look_at, lens.up, lens.fov}, size);
  double distance = radius > 0 ? radius * 1.05 : 1;
  for_each_box(scene, [&](const Bounds& box) {
    for (int index = 0; index < 8; ++index) {
      const glm::dvec3 corner = box.corner(index) - lens.look_at;
      const glm::dvec2 aside = glm::abs(glm::dvec2(glm::dot(corner, view.right), glm::dot(corner, view.up)));
      const glm::dvec2 depth = aside / (kFill * view.high);
      distance = std::max(distance, glm::dot(corner, back) + std::max(depth.x, depth.y));
    }
  });
  lens.position = lens.look_at + distance * back;
  return lens;
}

View view_of(const Scene& scene, const Camera& camera, glm::ivec2 size) {
  return camera_view(camera.framed ? framed_lens(scene, camera.lens, size) : camera.lens, size);
}

void stage_in_studio(Scene& scene, const UserChoices& chosen) {
  if (!chosen.sky) {
    scene.sky.surroundings = std::make_shared<Surroundings>(studio_sky());
    scene.sky.axes = Axes::direct;
    scene.sky.backdrop = glm::vec3(0.66F, 0.68F, 0.72F);
  }
  if (!chosen.tonemap) scene.image.display.tonemap = ToneMap::neutral;
  const Bounds bounds = bounds_of(scene);
  if (bounds.empty()) return;
  if (!chosen.occlusion) scene.image.occlusion = static_cast<float>(kOcclusionReach * bounds.longest_side());
  if (scene.image.occlusion > 0) add_ground(scene, bounds);
}

}  // namespace specula
