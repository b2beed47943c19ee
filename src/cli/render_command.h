#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "cli/console.h"
#include "cli/job.h"
#include "render/renderer.h"

namespace specula {

struct RenderOptions {
  CommonOptions common;
  std::vector<std::filesystem::path> inputs;
  std::optional<std::filesystem::path> output;
  std::optional<glm::ivec2> size;
  std::optional<Region> region;
  std::optional<std::filesystem::path> views;
  bool watch = false;
};

/// With `watch` it never returns.
Status run_render(const RenderOptions& options);

}  // namespace specula
