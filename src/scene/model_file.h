#pragma once

#include <filesystem>
#include <vector>

#include "scene/scene.h"

namespace specula {

/// All that an OBJ or glTF file holds, in the file's own space, with its pictures decoded.
struct ModelFile {
  Model model;
  std::vector<Material> materials;  ///< One for each of the model's slots. Their maps index `textures`.
  std::vector<Texture> textures;
  std::vector<Camera> cameras;
  std::vector<Light> lights;
};

struct ModelOptions {
  /// Folders that its references may reach, besides the parent of its own.
  std::vector<std::filesystem::path> allowed_folders;
};

ModelFile read_obj(const std::filesystem::path& file, const ModelOptions& options, LoadLog& log);
ModelFile read_gltf(const std::filesystem::path& file, const ModelOptions& options, LoadLog& log);

}  // namespace specula
