// glTF 2.0's metallic-roughness model. Lamps get its BRDF as written. The sky gets the split sum, with the light that
// bounces between facets put back (Fdez-Aguera, "A Multiple-Scattering Microfacet Model"), so no energy is lost.
#include "optics/simd/ggx_albedo.h"
#include "optics/simd/scattering.h"
#include "render/simd/bending.h"
#include "render/simd/cubemaps.h"
#include "render/simd/lamps.h"
#include "render/simd/materials/rough_rays.h"
#include "render/simd/occlusion.h"
#include "render/simd/sky.h"

namespace specula::SPECULA_ISA {
namespace {

constexpr float kCoatReflectance = 0.04F;
/// While probes are captured, a rougher surface reads the sky in place of tracing.
constexpr float kRoughestTraced = 0.15F;

/// A GGX lobe.
struct Lobe {
  Vec3 normal;
  Roughness roughness;
};

/// The material's values at the points.
struct Layers {
  Vec3 base;
  Float metallic, transmission;
  Float specular;    ///< The dielectric's reflectance at grazing angles.
  Vec3 reflectance;  ///< The dielectric's, head-on.
  Lobe lobe;
  Float coat_share;  ///< What the clear coat takes for its own reflection.
  Lobe coat;
};

Layers layers_of(const Pbr& pbr, const Shading& at) {
  const Surface& surface = at.surface;
  const Texturing& maps = surface.texturing;
  Layers layers{.base = surface.color.xyz,
                .transmission = saturate(maps.value(pbr.transmission)),
                .specular = saturate(maps.value(pbr.specular)),
                .coat_share = 0.F};
  const std::optional<Map>&metal_map = pbr.metallic.map, &rough_map = pbr.roughness.map;
  // glTF keeps these two in one picture, which is read once.
  const bool one_picture = metal_map && rough_map && metal_map->texture == rough_map->texture &&
                           metal_map->uv_set == rough_map->uv_set && metal_map->transform == rough_map->transform;
  const Vec4 texel = one_picture ? maps.sample(*metal_map, TextureUse::data) : Vec4{};
  const auto value = [&](const Factor& factor) {
    return saturate(one_picture ? channel_of(texel, factor.map->channel) * factor.value : maps.value(factor));
  };
  layers.metallic = value(pbr.metallic);
  layers.lobe = {surface.normal(), {value(pbr.roughness), pbr.roughness.value}};
  layers.reflectance = min(maps.value(pbr.specular_color) * head_on_reflectance(pbr.ior), Vec3(1.F)) * layers.specular;

  if (pbr.clearcoat.value > 0) {
    layers.coat = {pbr.clearcoat_normal_map
                       ? surface.bump_from(*pbr.clearcoat_normal_map, pbr.clearcoat_normal_strength, false).normal
                       : surface.smooth_normal,
                   {saturate(maps.value(pbr.clearcoat_roughness)), pbr.clearcoat_roughness.value}};
    layers.coat_share = saturate(maps.value(pbr.clearcoat)) * schlick(kCoatReflectance, at.facing(layers.coat.normal));
  }
  return layers;
}

/// The specular BRDF without Fresnel, times pi. A highlight is no sharper than its lamp, or than a pixel can show.
Float highlight(const Shading& at, const Lobe& lobe, const Incidence& lamp, const Vec3& halfway, Float pixel_turn) {
  const Float alpha = sqrt(
      min(square(square(lobe.roughness.here)) + square(0.4F * lamp.size) + square(0.3F * pixel_turn) + 1e-7F, 1.F));
  return kPi * ggx_distribution(saturate(dot(lobe.normal, halfway)), alpha) *
         ggx_visibility(saturate(dot(lobe.normal, lamp.direction)), at.facing(lobe.normal), alpha);
}

Radiance lit_by_lamps(const Shading& at, const Layers& layers, bool coated) {
  if (at.pass.world.lamps.empty()) return {};
  const Float pixel_turn = at.surface.curvature() * at.surface.width;
  Vec3 diffuse(0.F), specular(0.F);
  for_each_lamp(at, at.pass.world.lamps, [&](const Incidence& lamp, const Vec3& unshadowed, const Vec3& share) {
    const Vec3 light = unshadowed * share;
    const Vec3 halfway = normalize(lamp.direction - at.rays.direction);
    const Float grazing = schlick_weight(dot(lamp.direction, halfway));
    const Vec3 dielectric = mix(layers.reflectance, Vec3(layers.specular), grazing);
    const Vec3 fresnel = mix(dielectric, mix(layers.base, Vec3(1.F), grazing), layers.metallic);
    Vec3 reflected = fresnel * (highlight(at, layers.lobe, lamp, halfway, pixel_turn) * (1.F - layers.coat_share));
    if (coated) reflected += Vec3(highlight(at, layers.coat, lamp, halfway, pixel_turn) * layers.coat_share);
    specular += light * reflected;
    diffuse += light * (1.F - max_component(dielectric));
  });
  diffuse = diffuse * ((1.F - layers.metallic) * (1.F - layers.transmission) * (1.F - layers.coat_share));
  return Radiance::shaded(layers.base * diffuse + specular, at.surface.plain_color() * diffuse + specular);
}

/// The shares of an even sky that a lobe sends back.
struct Reflected {
  Vec3 once;   ///< Sharp as the lobe.
  Vec3 again;  ///< After several facets, and so diffuse.
};

Reflected reflected_shares(const GgxAlbedo& albedo, const Vec3& head_on, Float grazing) {
  const Vec3 once = mul_add(head_on, albedo.head_on, Vec3(grazing * albedo.grazing));
  const Vec3 kept = mix(head_on, Vec3(grazing), 1.F / 21) * saturate(1.F - albedo.head_on - albedo.grazing);
  const auto series = [](Float ratio) { return ratio / max(1.F - ratio, 1e-3F); };
  return {once, once * Vec3(series(kept.x), series(kept.y), series(kept.z))};
}

/// What a lobe gathers, of which `share` will be kept. Look-ups are dimmed by `open`, as rays need not be.
Radiance gathered(const Shading& at, const Cubemaps& cubemaps, const Lobe& lobe, Float open, Float share) {
  Mask traced = cubemaps.traced();
  if (at.surface.body.effects == Effects::raster) traced &= lobe.roughness.here <= kRoughestTraced;
  Rays rays = reflected_rays(at, lobe.normal);
  // A wide lobe leans from the mirror direction towards the normal.
  const Float alpha = square(lobe.roughness.here);
  rays.direction = normalize(mix(lobe.normal, rays.direction, (1.F - alpha) * (sqrt(1.F - alpha) + alpha)));
  const Radiance light =
      any(at.active & ~traced) ? Radiance::shaded(cubemaps.rough(rays, lobe.roughness.here) * open) : Radiance{};
  if (!any(traced)) return light;
  const Vec3 sky = from_sky(at.pass.world, rays.direction, [&](const Environment& environment, const Vec3& direction) {
    return look_up_rough(environment, direction, lobe.roughness.here, rays.spread);
  });
  return select(traced, rough_reflection(at, lobe.normal, lobe.roughness, sky, share, traced), light);
}

}  // namespace

Radiance shade(const Pbr& pbr, const Shading& at) {
  const Layers layers = layers_of(pbr, at);
  const bool coated = pbr.clearcoat.value > 0;
  const Cubemaps cubemaps(at);
  const Float open = min(openness(at), mix(1.F, at.surface.texturing.mask(pbr.occlusion), pbr.occlusion.value));

  const GgxAlbedo albedo = ggx_albedo(at.facing(layers.lobe.normal), layers.lobe.roughness.here);
  const Reflected dielectric = reflected_shares(albedo, layers.reflectance, layers.specular);
  const Reflected metal = reflected_shares(albedo, layers.base, 1.F);
  const Float under_coat = 1.F - layers.coat_share;
  const Vec3 once = mix(dielectric.once, metal.once, layers.metallic) * under_coat;
  const Vec3 again = mix(dielectric.again, metal.again, layers.metallic) * under_coat;
  const Float entering =
      saturate(1.F - max_component(dielectric.once + dielectric.again)) * (1.F - layers.metallic) * under_coat;

  const Vec3 irradiance = cubemaps.diffuse(layers.lobe.normal) * open;
  const Float scattered = entering * (1.F - layers.transmission);
  Radiance light = lit_by_lamps(at, layers, coated) +
                   Radiance::shaded(irradiance * mul_add(layers.base, scattered, again),
                                    irradiance * at.surface.plain_color() * scattered) +
                   gathered(at, cubemaps, layers.lobe, open, max_component(once)) * once;
  if (coated) light = light + gathered(at, cubemaps, layers.coat, open, layers.coat_share) * Vec3(layers.coat_share);

  const Vec3 passed = layers.base * (entering * layers.transmission);
  if (const Mask lanes = at.active & (max_component(passed) > 0.F); any(lanes)) {
    light =
        select(lanes, light + rough_transmission(at, pbr, layers.lobe.roughness, max_component(passed), lanes) * passed,
               light);
  }
  return light;
}

}  // namespace specula::SPECULA_ISA
