#pragma once

#include <cstdint>
#include <vector>

#include "optics/view.h"
#include "scene/mesh.h"

namespace specula {

/// Connected triangles that lie within 0.1% of their size of one plane, and whose shading normals agree with it.
using FlatPart = std::vector<std::uint32_t>;

/// The flat parts among one material's triangles, or none if they are too many to be meant as mirrors.
std::vector<FlatPart> find_flat_parts(const Mesh& mesh, const MeshPart& part);

/// The rectangle that bounds a flat part in its plane. Its upward side follows the mesh's v, else the world's up.
Rectangle bounding_rectangle(const Mesh& mesh, const FlatPart& flat, const glm::dmat4& world_from_mesh);

/// Whether each connected piece lies in a plane, and so has no inside.
bool is_sheet(const Mesh& mesh, const MeshPart& part);

}  // namespace specula
