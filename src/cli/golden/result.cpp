#include "cli/golden/result.h"

#include <fmt/core.h>

namespace specula {

std::string summary_of(std::span<const GoldenResult> results) {
  std::string summary =
      fmt::format("{} passed, {} failed", count_of(results, Verdict::passed), count_of(results, Verdict::failed));
  if (const std::size_t count = count_of(results, Verdict::updated)) summary += fmt::format(", {} updated", count);
  if (const std::size_t count = count_of(results, Verdict::error)) summary += fmt::format(", {} with an error", count);
  return summary;
}

}  // namespace specula
