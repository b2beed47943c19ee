#include "world/simd/texturing.h"

#include "optics/simd/scattering.h"

namespace specula::SPECULA_ISA {
namespace {

HWY_INLINE Vec2 uv_at(const Mesh& mesh, const Triangles& triangles, int uv_set, const Barycentric& at) {
  if (mesh.uvs[uv_set].empty()) return {0.F, 0.F};
  const Vec3 uv = interpolate(triangles.corners(mesh.uvs[uv_set]), at).xyz;
  return {uv.x, uv.y};
}

/// The product of a material's alphas, where `read(texture, uv, channel)` gives each map's.
template <class Read>
HWY_INLINE Vec2 alpha_product(const World& world, const Part& part, Int triangle, const Barycentric& at, Read read) {
  const Material& material = world.material_of(part);
  const Mesh& mesh = *world.geometry_of(part).mesh;
  const Triangles triangles(mesh, triangle);
  const Float plain = vertex_color_at(mesh, triangles, at).w * material.alpha.value;
  Vec2 product{plain, plain};
  for_each_alpha_map(
      material, [&](const Map& map, TextureUse use, int channel) __attribute__((always_inline)) {
        const Vec2 factor = read(world.textures.get(map, use),
                                 transform_uv(map.transform, uv_at(mesh, triangles, map.uv_set, at)), channel);
        product = {product.x * factor.x, product.y * factor.y};
      });
  return product;
}

}  // namespace

Float alpha_at(const World& world, const Part& part, Int triangle, const Barycentric& at) {
  return alpha_product(world, part, triangle, at,
                       [](const MipChain& texture, const Vec2& uv, int channel) {
                         const Float value = sample_channel(texture, uv, channel);
                         return Vec2{value, value};
                       })
      .x;
}

Mask survives_cut(const World& world, const Part& part, Int triangle, const Barycentric& at, Mask lanes) {
  const float cutoff = world.material_of(part).alpha_cutoff;
  const auto [least, most] = alpha_product(world, part, triangle, at, channel_range);
  const Mask there = lanes & (least >= cutoff), unsure = lanes & ~there & (most >= cutoff);
  return any(unsure) ? there | (unsure & (alpha_at(world, part, triangle, at) >= cutoff)) : there;
}

Vec3 tint_at(const World& world, const Part& part, Int triangle, const Barycentric& at) {
  const Material& material = world.material_of(part);
  const Mesh& mesh = *world.geometry_of(part).mesh;
  const Triangles triangles(mesh, triangle);
  const Texturing texturing{.textures = &world.textures,
                            .points = {{{uv_at(mesh, triangles, 0, at)}, {uv_at(mesh, triangles, 1, at)}}},
                            .vertex_color = vertex_color_at(mesh, triangles, at),
                            .active = Mask::everywhere()};
  if (const auto* glass = std::get_if<Glass>(&material.type)) {
    const Share& share = glass->share;
    return Vec3(share.tint) *
           (texturing.mask(share.amount) * (share.fresnel ? 1 - head_on_reflectance(share.ior) : share.amount.value));
  }
  const Pbr& pbr = std::get<Pbr>(material.type);
  return texturing.color(material).xyz * (texturing.value(pbr.transmission) * (1.F - texturing.value(pbr.metallic)) *
                                          (1 - head_on_reflectance(pbr.ior)));
}

}  // namespace specula::SPECULA_ISA
