// The cameras and lights that the scene's nodes carry. Each takes its own name, else its node's, else a numbered one.
#pragma once

#include <vector>

#include "scene/gltf/hierarchy.h"
#include "scene/scene.h"

namespace specula::gltf {

std::vector<Camera> read_cameras(const Document& document, const Hierarchy& hierarchy);

std::vector<Light> read_lights(const Document& document, const Hierarchy& hierarchy);

}  // namespace specula::gltf
