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
  const Vec3 ambient = ambient_light(world, at.surface.normal()) * openness(at), plain = at.surface.plain_color();
  const DirectLight direct = direct_light(at, world.lamps);
  const Vec3 light = ambient + direct.shadowed;
  Radiance result = Radiance::shaded(at.surface.color.xyz * light, plain * light);
  // Coverage has smoothed the creases that the view sees first, so there it is mostly shadows that make edges.
  if (at.in_first_view() && at.path.layers == 0)
    result.detail -= 0.75F * Radiance::shaded(plain * (ambient + direct.unshadowed)).detail;
  return result;
}

Radiance shade(const Ground& /*ground*/, const Shading& at) {
  const Radiance behind = background(at.pass, at.path, at.rays);
  if (!at.path.to_background) return behind;
  const Float open = openness(at);
  return {behind.color * open, behind.clear * open, behind.detail};
}

}  // namespace specula::SPECULA_ISA
