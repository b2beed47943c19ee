#include "world/simd/texturing.h"

#include "optics/simd/scattering.h"

namespace specula::SPECULA_ISA {
namespace {

Vec2 uv_at(const Mesh& mesh, const Triangles& triangles, int uv_set, const Barycentric& at) {
  if (mesh.uvs[uv_set].empty()) return {0.F, 0.F};
  const Vec3 uv = interpolate(triangles.corners(mesh.uvs[uv_set]), at).xyz;
  return {uv.x, uv.y};
}

}  // namespace

Float alpha_at(const World& world, const Part& part, Int triangle, const Barycentric& at) {
  const Material& material = world.material_of(part);
  const Mesh& mesh = *world.geometry_of(part).mesh;
  const Triangles triangles(mesh, triangle);
  const auto read = [&](const Map& map, TextureUse use, int channel) {
    const Vec2 uv = transform_uv(map.transform, uv_at(mesh, triangles, map.uv_set, at));
    return sample_channel(world.textures.get(map, use), uv, channel);
  };
  Float alpha = vertex_color_at(mesh, triangles, at).w * material.alpha.value;
  if (material.color.map) alpha *= read(*material.color.map, TextureUse::color, 3);
  if (material.alpha.map) alpha *= read(*material.alpha.map, TextureUse::data, material.alpha.map->channel);
  return alpha;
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
