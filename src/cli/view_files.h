#pragma once

#include <filesystem>
#include <vector>

#include "base/output_files.h"
#include "render/renderer.h"

namespace specula {

/// Writes each view as NAME.png, with its eye and matrices in NAME.json.
void write_views(std::vector<InnerView> views, const std::filesystem::path& folder, OutputFiles& files);

}  // namespace specula
