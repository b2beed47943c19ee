#pragma once

#include <optional>

#include "cubemap/simd/look_up.h"
#include "render/simd/shade.h"

namespace specula::SPECULA_ISA {

/// What `look_up(environment, direction)` finds in the sky, which may be turned, scaled or a plain colour.
template <class LookUp>
Vec3 from_sky(const World& world, const Vec3& direction, LookUp look_up) {
  const SkyLight& sky = world.sky;
  if (!sky.environment) return sky.color;
  return look_up(*sky.environment, transform_vector(sky.sky_from_world, direction)) * sky.color;
}

/// What lies past everything, if it is the same in every direction.
inline std::optional<Radiance> plain_background(const Pass& pass, const Path& path) {
  const std::optional<glm::vec3>& backdrop = pass.world.scene->sky.backdrop;
  if (path.to_background && pass.transparent) return Radiance{.clear = 1.F};
  if (path.to_background && pass.backdrop && backdrop) return Radiance{*backdrop};
  if (!pass.world.sky.environment) return Radiance{pass.world.sky.color};
  return std::nullopt;
}

/// What rays that meet nothing see.
inline Radiance background(const Pass& pass, const Path& path, const Rays& rays) {
  if (const std::optional<Radiance> plain = plain_background(pass, path)) return *plain;
  const Vec3 light = from_sky(pass.world, rays.direction, [&](const Environment& sky, const Vec3& direction) {
    return look_up(sky, direction, rays.spread);
  });
  // The cone of a ray that has bent is only a guess, so its filter may have left an edge.
  return path.view != nullptr ? Radiance{light} : Radiance::shaded(light);
}

/// The A of the formulas, before occlusion.
inline Vec3 ambient_light(const World& world, const Vec3& normal) {
  const std::optional<glm::vec3>& fixed = world.scene->sky.ambient;
  return fixed ? Vec3(*fixed) : from_sky(world, normal, look_up_irradiance);
}

}  // namespace specula::SPECULA_ISA
