#pragma once

#include "cli/console.h"
#include "cli/job.h"

namespace specula {

struct CheckOptions {
  CommonOptions common;
  std::filesystem::path input;
};

Status run_check(const CheckOptions& options);

}  // namespace specula
