#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "plain_mesh.h"
#include "scene/mesh.h"

namespace specula::bench {

/// The triangles and normals of some of a mesh's parts. They get UVs if there is a transform for them.
PlainMesh plain_mesh(const Mesh& mesh, const std::vector<int>& parts, const std::optional<glm::mat3x2>& uv_transform);

void write_obj(const PlainMesh& mesh, const std::filesystem::path& file);

/// Writes a POV-Ray `mesh2` that has no texture.
void write_mesh2(const PlainMesh& mesh, const std::filesystem::path& file);

}  // namespace specula::bench
