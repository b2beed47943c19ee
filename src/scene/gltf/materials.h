#pragma once

#include "scene/gltf/textures.h"
#include "scene/material.h"

namespace specula::gltf {

/// The file's material, or for -1 glTF's default one. A map that could change nothing is not asked of `textures`.
Material read_material(const Document& document, int index, Textures& textures);

}  // namespace specula::gltf
