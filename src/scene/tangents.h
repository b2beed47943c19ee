#pragma once

#include "scene/mesh.h"

namespace specula {

/// Tangents for one of the mesh's UV sets, which it must have, that agree with MikkTSpace's.
Attribute<glm::vec4> make_tangents(const Mesh& mesh, int uv_set);

}  // namespace specula
