#pragma once

#include <span>
#include <string>

#include "cli/golden/result.h"

namespace specula {

std::string junit_report(std::span<const GoldenResult> results);

/// One page that needs no other file, with the worst results first.
std::string html_report(std::span<const GoldenResult> results);

}  // namespace specula
