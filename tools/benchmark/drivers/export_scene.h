#pragma once

#include <filesystem>

#include "job.h"
#include "scene/scene.h"

namespace specula::bench {

/// Writes the scene's meshes and textures into `folder`, and returns the job that names them. With `as_cube`, its
/// views are the six faces of a bake at the camera.
Job export_scene(const Scene& scene, bool as_cube, const std::filesystem::path& folder);

}  // namespace specula::bench
