#pragma once

#include "cli/console.h"
#include "cli/job.h"

namespace specula {

struct TextureOptions {
  CommonOptions common;
  std::filesystem::path scene;
  std::string name;
  std::optional<std::filesystem::path> output;
};

Status run_texture(const TextureOptions& options);

}  // namespace specula
