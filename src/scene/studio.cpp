#include "scene/studio.h"

#include <glm/gtc/matrix_transform.hpp>

#include "scene/framing.h"
#include "scene/studio_sky.h"

namespace specula {
namespace {

/// How far the studio's occlusion reaches, in longest sides of the model.
constexpr double kOcclusionReach = 0.2;

void add_ground(Scene& scene, const Bounds& bounds) {
  const double side = bounds.longest_side();
  // A hair below the model, so that a flat underside does not tie with it.
  const glm::dvec3 centre(bounds.centre().x, bounds.low.y - 1e-4 * side, bounds.centre().z);
  const glm::dvec3 scale = glm::dvec3(bounds.size().x, side, bounds.size().z) + 2.0 * scene.image.occlusion;
  scene.materials.push_back({.name = "studio floor", .type = Ground{}, .two_sided = false});
  scene.objects.push_back({.name = "studio floor",
                           .geometry = Shape{Shape::Kind::plane},
                           .world_from_model = glm::scale(glm::translate(glm::dmat4(1), centre), scale),
                           .materials = {static_cast<int>(scene.materials.size()) - 1},
                           .shadow = false});
}

}  // namespace

void stage_in_studio(Scene& scene, const UserChoices& chosen) {
  if (!chosen.sky) {
    scene.sky.surroundings = std::make_shared<Surroundings>(studio_sky());
    scene.sky.axes = Axes::direct;
    scene.sky.backdrop = glm::vec3(0.56F, 0.58F, 0.62F);
  }
  if (!chosen.tonemap) scene.image.display.tonemap = ToneMap::neutral;
  const Bounds bounds = bounds_of(scene);
  if (bounds.empty()) return;
  if (!chosen.occlusion) scene.image.occlusion = static_cast<float>(kOcclusionReach * bounds.longest_side());
  if (scene.image.occlusion > 0) add_ground(scene, bounds);
}

}  // namespace specula
