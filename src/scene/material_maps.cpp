#include "scene/material_maps.h"

#include <initializer_list>

namespace specula {

void renumber_textures(Material& material, const std::function<int(int)>& new_index) {
  const auto renumber = [&](std::initializer_list<std::optional<Map>*> maps) {
    for (std::optional<Map>* map : maps) {
      if (*map) (*map)->texture = new_index((*map)->texture);
    }
  };
  renumber({&material.color.map, &material.emission.map, &material.normal_map, &material.alpha.map});
  std::visit(
      [&](auto& type) {
        if constexpr (requires { type.share; }) renumber({&type.share.amount.map});
      },
      material.type);
  if (Pbr* pbr = std::get_if<Pbr>(&material.type)) {
    renumber({&pbr->metallic.map, &pbr->roughness.map, &pbr->occlusion.map, &pbr->specular.map,
               &pbr->specular_color.map, &pbr->transmission.map, &pbr->thickness.map, &pbr->clearcoat.map,
               &pbr->clearcoat_roughness.map, &pbr->clearcoat_normal_map});
  }
}

}  // namespace specula
