#pragma once

#include <vector>

#include "cli/console.h"
#include "cli/job.h"
#include "image/compare.h"

namespace specula {

struct TestOptions {
  CommonOptions common;
  std::vector<std::filesystem::path> paths;
  bool update = false;
  std::optional<std::filesystem::path> out, report, junit;
  Thresholds thresholds;
};

Status run_test(const TestOptions& options);

}  // namespace specula
