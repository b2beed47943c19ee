#pragma once

#include <functional>
#include <string>

#include "scene/material.h"

namespace specula {

constexpr float kPlainGrey = 0.8F;

/// What a surface gets when nothing gives it a material.
inline Material plain_material(std::string name) { return {.name = std::move(name), .color = {glm::vec3(kPlainGrey)}}; }

/// Points each of the material's maps at `new_index(its texture)`.
void renumber_textures(Material& material, const std::function<int(int)>& new_index);

}  // namespace specula
