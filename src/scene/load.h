#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "scene/model_file.h"

namespace specula {

struct LoadOptions {
  std::vector<std::string> settings;  ///< Each is KEY=VALUE, as given to --set.
  std::optional<std::string> camera;  ///< In place of `image.camera`.
  ModelOptions models;
};

/// Reads a scene file, or a model as the object "model" in the built-in studio, with all that it refers to.
/// The scene has at least one camera.
Scene load_scene(const std::filesystem::path& file, const LoadOptions& options, LoadLog& log);

}  // namespace specula
