#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "cli/job.h"

namespace specula {

/// NAME.golden.png, or with a probe's file name NAME.PROBE.golden.png.
std::filesystem::path golden_path(const std::filesystem::path& scene, const std::string& probe = "");

/// The paths that are not folders, and the .toml files in and under those that are, in order and each once.
/// It passes over hidden files and folders, and says so to the job where it passes over another tool's file.
/// A folder that cannot be listed is given as it is, to fail in its turn.
std::vector<std::filesystem::path> find_scenes(std::span<const std::filesystem::path> paths, const Job& job);

}  // namespace specula
