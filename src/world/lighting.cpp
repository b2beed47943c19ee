#include "world/lighting.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

#include "world/material_traits.h"

namespace specula {
namespace {

Lamp make_lamp(const Light& light, const glm::dvec3& origin) {
  Lamp lamp{.directional = light.type == Light::Type::directional,
            .position = light.position - origin,
            .towards = -light.direction,
            .light = light.color * light.intensity,
            .inverse_range = light.range ? 1 / *light.range : 0,
            .shadows = light.shadows};
  lamp.size = lamp.directional ? std::tan(glm::radians(std::min(light.angle, 170.F)) / 2) : light.radius;
  if (light.type == Light::Type::spot) {
    const float outer = std::cos(glm::radians(light.outer_angle));
    lamp.cone_scale = 1 / std::max(std::cos(glm::radians(light.inner_angle)) - outer, 1e-3F);
    lamp.cone_offset = -outer * lamp.cone_scale;
  }
  return lamp;
}

float sun_brightness(const Lamp& lamp) {
  return lamp.directional ? glm::dot(lamp.light, glm::vec3(0.2126F, 0.7152F, 0.0722F)) : -1;
}

}  // namespace

std::vector<Lamp> make_lamps(const Scene& scene, const glm::dvec3& origin) {
  std::vector<Lamp> lamps;
  lamps.reserve(scene.lights.size());
  for (const Light& light : scene.lights) lamps.push_back(make_lamp(light, origin));
  std::ranges::stable_sort(lamps, std::greater(), sun_brightness);
  return lamps;
}

SkyLight make_sky_light(const World& world) {
  const Sky& sky = world.scene->sky;
  if (!sky.surroundings) return {.color = sky.color * sky.intensity};

  EnvironmentUses uses{.filtered = true};
  for (const Body& body : world.bodies) {
    const MaterialTraits traits = traits_of(body.material);
    uses.irradiance = uses.irradiance || (traits.ambient && !sky.ambient);
    uses.rough = uses.rough || traits.rough;
  }
  return {.environment = make_environment(sky.surroundings, sky.axes, uses),
          .color = glm::vec3(sky.intensity),
          .sky_from_world = glm::rotate(glm::mat4(1), -glm::radians(sky.rotation), {0, 1, 0})};
}

}  // namespace specula
