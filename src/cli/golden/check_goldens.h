#pragma once

#include "cli/golden/result.h"
#include "cli/test_command.h"

namespace specula {

/// Compares the scene's picture with its golden, and likewise each probe that asks for it. It does what --update and
/// --out ask, naming the latter's files after `file_name`. Whatever goes wrong is a result, and is not thrown.
std::vector<GoldenResult> check_goldens(const std::filesystem::path& scene, const std::string& file_name,
                                        const TestOptions& options, Job& job);

}  // namespace specula
