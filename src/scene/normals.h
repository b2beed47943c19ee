#pragma once

#include "scene/mesh.h"

namespace specula {

/// Which edges stay sharp.
enum class Creases { kept, smoothed };

/// Normals made from the mesh's triangles, joined across vertices that have one position. With creases kept, faces
/// that meet at more than 40 degrees stay apart. Empty where that is the same as flat shading.
Attribute<glm::vec3> make_normals(const Mesh& mesh, Creases creases);

}  // namespace specula
