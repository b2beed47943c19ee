#pragma once

#include "base/overloaded.h"
#include "scene/material.h"

namespace specula {

/// What a material needs the world to prepare.
struct MaterialTraits {
  bool ambient = false;     ///< It reads the ambient light.
  bool looks_up = false;    ///< It reads a probe or the sky.
  bool rough = false;       ///< It reads their rough levels.
  bool tints = false;       ///< It lets a share of a light through.
  bool solid = false;       ///< Rays travel inside it, unless it is flat.
  bool sends_rays = false;  ///< Even where its effects are raster.
};

/// A hidden part's material is null, and needs nothing.
inline MaterialTraits traits_of(const Material* material) {
  if (material == nullptr) return {};
  return std::visit(Overloaded{
                        [](const Unlit&) { return MaterialTraits{}; },
                        [](const Ground&) { return MaterialTraits{}; },
                        [](const Diffuse&) { return MaterialTraits{.ambient = true}; },
                        [](const Mirror&) { return MaterialTraits{.ambient = true, .sends_rays = true}; },
                        [](const Glass&) {
                          return MaterialTraits{.looks_up = true, .tints = true, .solid = true, .sends_rays = true};
                        },
                        [](const CubeLookUp& type) {
                          return MaterialTraits{
                              .ambient = true, .looks_up = true, .solid = type.kind == CubeLookUp::Kind::refract};
                        },
                        [](const Pbr& type) {
                          const bool tints = type.transmission.value > 0;
                          return MaterialTraits{true, true, true, tints, tints && type.thickness.value > 0, tints};
                        },
                    },
                    material->type);
}

/// A mirror with no surface of its own to show.
inline bool is_perfect_mirror(const Material& material) {
  const auto* mirror = std::get_if<Mirror>(&material.type);
  return mirror != nullptr && mirror->share.amount.value == 1 && !mirror->share.amount.map && !mirror->share.fresnel;
}

}  // namespace specula
