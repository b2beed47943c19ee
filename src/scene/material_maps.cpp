#include "scene/material_maps.h"

#include <initializer_list>

namespace specula {

void for_each_map(Material& material, const std::function<void(Map&)>& visit) {
  const auto visit_all = [&](std::initializer_list<std::optional<Map>*> maps) {
    for (std::optional<Map>* map : maps) {
      if (*map) visit(**map);
    }
  };
  visit_all({&material.color.map, &material.emission.map, &material.normal_map, &material.alpha.map});
  std::visit(
      [&](auto& type) {
        if constexpr (requires { type.share; }) visit_all({&type.share.amount.map});
      },
      material.type);
  if (Pbr* pbr = std::get_if<Pbr>(&material.type)) {
    visit_all({&pbr->metallic.map, &pbr->roughness.map, &pbr->occlusion.map, &pbr->specular.map,
               &pbr->specular_color.map, &pbr->transmission.map, &pbr->thickness.map, &pbr->clearcoat.map,
               &pbr->clearcoat_roughness.map, &pbr->clearcoat_normal_map});
  }
}

}  // namespace specula
