#pragma once

#include <functional>
#include <string>

#include "scene/material.h"

namespace specula {

constexpr float kPlainGrey = 0.8F;

/// What a surface gets when nothing gives it a material.
inline Material plain_material(std::string name) { return {.name = std::move(name), .color = {glm::vec3(kPlainGrey)}}; }

/// Calls `visit` with each map that the material has.
void for_each_map(Material& material, const std::function<void(Map&)>& visit);

}  // namespace specula
