#pragma once

#include "cli/render_command.h"
#include "image/codecs.h"

namespace specula {

/// One input of `render`, and where its files go.
struct RenderTask {
  std::filesystem::path input, output;
  PictureFormat format = PictureFormat::png;
  std::optional<std::filesystem::path> views;
};

/// No two tasks share an output. An -o that does not suit the inputs is an Error.
std::vector<RenderTask> plan_renders(const RenderOptions& options);

}  // namespace specula
