#include "optics/simd/scattering.h"
#include "render/simd/bending.h"
#include "render/simd/cubemaps.h"
#include "render/simd/lamps.h"
#include "render/simd/materials/diffuse.h"
#include "render/simd/occlusion.h"
#include "render/simd/sky.h"

namespace specula::SPECULA_ISA {
namespace {

Radiance surroundings(const CubeLookUp& material, const Shading& at, Float share) {
  const Cubemaps cubemaps(at);
  if (material.kind != CubeLookUp::Kind::refract) return cubemaps.reflection(share);
  const Rays rays = refracted_rays(at, at.surface.normal(), material.ratio);
  return cubemaps.look_up_or_trace(rays, [&](Mask lanes) {
    return through_solid(at, at.path.bounced(share), at.surface.normal(), material.ratio, 0.F, lanes).light;
  });
}

/// A + s0 mix(C L0, tint E, k) + (1 - k) C (s1 L1 + s2 L2 + ...)
Radiance classic_blend(const CubeLookUp& material, const Shading& at, Float k) {
  const Surface& surface = at.surface;
  std::span<const Lamp> lamps = at.pass.world.lamps;
  Vec3 sun_share(1.F), light(0.F);
  if (!lamps.empty() && lamps[0].directional) {
    const Incidence sun = incidence_of(lamps[0], surface.position);
    sun_share = unblocked_share(at, lamps[0], sun, at.active);
    light = sun_share * sun.light * max(dot(surface.normal(), sun.direction), 0.F);
    lamps = lamps.subspan(1);
  }
  light = (light + direct_light(at, lamps).shadowed) * (1.F - k);
  const Vec3 ambient = ambient_light(at.pass.world, surface.normal()) * openness(at);
  const Vec3 kept = sun_share * material.share.tint * k;
  return Radiance::shaded(ambient + surface.color.xyz * light, ambient + surface.plain_color() * light) +
         surroundings(material, at, max_component(kept)) * kept;
}

}  // namespace

Radiance shade(const CubeLookUp& look_up, const Shading& at) {
  const Float amount = look_up.kind == CubeLookUp::Kind::fresnel
                           ? schlick(look_up.scale, at.facing(at.surface.normal()))
                           : look_up.share.amount.value;
  const Float k = amount * at.surface.texturing.mask(look_up.share.amount);
  if (look_up.blend == Blend::classic) return classic_blend(look_up, at, k);
  return over_diffuse(at, look_up.share.tint, k, [&](Float share) { return surroundings(look_up, at, share); });
}

}  // namespace specula::SPECULA_ISA
