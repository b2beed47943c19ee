#pragma once

#include <string>

#include "scene/material.h"

namespace specula {

constexpr float kPlainGrey = 0.8F;

/// What a surface gets when nothing gives it a material.
inline Material plain_material(std::string name) { return {.name = std::move(name), .color = {glm::vec3(kPlainGrey)}}; }

/// One picture may be filtered differently for each of these.
enum class TextureUse { color, data, normal };

/// Calls `visit(map, use)` for each map that a material has.
template <class SomeMaterial, class Visit>
void for_each_map(SomeMaterial& material, Visit visit) {
  const auto maps = [&](TextureUse use, auto&... each) { ((each ? visit(*each, use) : void()), ...); };
  maps(TextureUse::color, material.color.map, material.emission.map);
  maps(TextureUse::data, material.alpha.map);
  maps(TextureUse::normal, material.normal_map);
  std::visit(
      [&](auto& type) {
        if constexpr (requires { type.share; }) maps(TextureUse::data, type.share.amount.map);
      },
      material.type);
  if (auto* pbr = std::get_if<Pbr>(&material.type)) {
    maps(TextureUse::color, pbr->specular_color.map);
    maps(TextureUse::data, pbr->metallic.map, pbr->roughness.map, pbr->occlusion.map, pbr->specular.map,
         pbr->transmission.map, pbr->thickness.map, pbr->clearcoat.map, pbr->clearcoat_roughness.map);
    maps(TextureUse::normal, pbr->clearcoat_normal_map);
  }
}

/// Points each of the material's maps at `new_index(its texture)`.
template <class NewIndex>
void renumber_textures(Material& material, NewIndex new_index) {
  for_each_map(material, [&](Map& map, TextureUse) { map.texture = new_index(map.texture); });
}

/// Calls `visit(map, use, channel)` for each map that multiplies the material's alpha.
template <class Visit>
void for_each_alpha_map(const Material& material, Visit visit) {
  if (material.color.map) visit(*material.color.map, TextureUse::color, 3);
  if (material.alpha.map) visit(*material.alpha.map, TextureUse::data, material.alpha.map->channel);
}

}  // namespace specula
