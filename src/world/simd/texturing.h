// A material's values at points of a mesh.
#pragma once

#include "world/simd/sampling.h"
#include "world/simd/triangles.h"
#include "world/world.h"

namespace specula::SPECULA_ISA {

/// What a material's maps and factors need to know of a surface.
struct Texturing {
  const TextureSet* textures = nullptr;
  std::array<TexturePoint, 2> points;  ///< For each UV set.
  Vec4 vertex_color;
  Mask active;

  Vec4 sample(const Map& map, TextureUse use) const {
    return SPECULA_ISA::sample(textures->get(map, use), points[map.uv_set].transformed(map.transform), active);
  }
  Float value(const Factor& factor) const { return mask(factor) * factor.value; }
  Vec3 value(const Tone& tone) const {
    return tone.map ? sample(*tone.map, TextureUse::color).xyz * tone.value : Vec3(tone.value);
  }
  /// The factor's map alone.
  Float mask(const Factor& factor) const {
    return factor.map ? channel_of(sample(*factor.map, TextureUse::data), factor.map->channel) : 1.F;
  }
  /// The colour, its texture and the vertices' colour multiplied, with the alpha of the last two.
  Vec4 color(const Material& material) const {
    const Vec4 plain{vertex_color.xyz * material.color.value, vertex_color.w};
    if (!material.color.map) return plain;
    const Vec4 texel = sample(*material.color.map, TextureUse::color);
    return {plain.xyz * texel.xyz, plain.w * texel.w};
  }
};

inline Vec4 vertex_color_at(const Mesh& mesh, const Triangles& triangles, const Barycentric& at) {
  return mesh.colors.empty() ? Vec4{Vec3(1.F), 1.F} : interpolate(triangles.corners(mesh.colors), at);
}

/// How much of each point the part's material covers, from its alpha, unfiltered.
Float alpha_at(const World& world, const Part& part, Int triangle, const Barycentric& at);

/// Those of the lanes where a cut-out is there.
Mask survives_cut(const World& world, const Part& part, Int triangle, const Barycentric& at, Mask lanes);

/// The share of a light that passes through glass or a transmissive material.
Vec3 tint_at(const World& world, const Part& part, Int triangle, const Barycentric& at);

}  // namespace specula::SPECULA_ISA
