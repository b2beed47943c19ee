#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "scene/picture_cache.h"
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
  /// False where the scene replaces every material of the file, whose pictures then need not be read.
  bool needs_materials = true;
  /// Copies of these options share it, so that models with a texture in common decode it once.
  std::shared_ptr<PictureCache> pictures = std::make_shared<PictureCache>();
};

/// Whether the name ends in .obj, .gltf or .glb.
bool is_model(const std::filesystem::path& file);

ModelFile read_obj(const std::filesystem::path& file, const ModelOptions& options, LoadLog& log);
ModelFile read_gltf(const std::filesystem::path& file, const ModelOptions& options, LoadLog& log);

}  // namespace specula
