#pragma once

#include <filesystem>
#include <optional>

#include "cli/console.h"
#include "image/compare.h"

namespace specula {

struct DiffOptions {
  std::filesystem::path first, second;
  std::optional<std::filesystem::path> heat_map;
  bool json = false;
  Thresholds thresholds;
};

Status run_diff(const DiffOptions& options);

}  // namespace specula
