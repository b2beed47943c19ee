// The materials that see nothing but lights and the sky.
#include "render/simd/lamps.h"
#include "render/simd/occlusion.h"
#include "render/simd/sky.h"

namespace specula::SPECULA_ISA {

Radiance shade(const Unlit& /*unlit*/, const Shading& at) {
  return Radiance::shaded(at.surface.color.xyz, at.surface.plain_color());
}

Radiance shade(const Diffuse& /*diffuse*/, const Shading& at) {
  const World& world = at.pass.world;
  const Vec3 light = mul_add(ambient_light(world, at.surface.normal()), openness(at), direct_light(at, world.lamps));
  return Radiance::shaded(at.surface.color.xyz * light, at.surface.plain_color() * light);
}

Radiance shade(const Ground& /*ground*/, const Shading& at) {
  const Radiance behind = background(at.pass, at.path, at.rays);
  if (!at.path.to_background) return behind;
  const Float open = openness(at);
  return {behind.color * open, behind.clear * open, behind.detail};
}

}  // namespace specula::SPECULA_ISA
