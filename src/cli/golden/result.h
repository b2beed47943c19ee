#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>

#include "base/buffer.h"

namespace specula {

/// The worst first.
enum class Verdict { error, failed, updated, passed };
constexpr std::array<std::string_view, 4> kVerdictNames{"error", "failed", "updated", "passed"};

constexpr std::string_view name_of(Verdict verdict) { return kVerdictNames[static_cast<std::size_t>(verdict)]; }

/// How one picture compared with its golden, or why a scene gave none.
struct GoldenResult {
  std::string name;
  Verdict verdict = Verdict::error;
  std::string message;
  double seconds = 0;
  /// PNG files. Each is empty where there is no such picture, or no use for it.
  Bytes expected, actual, heat_map;
};

inline std::size_t count_of(std::span<const GoldenResult> results, Verdict verdict) {
  return std::ranges::count(results, verdict, &GoldenResult::verdict);
}

/// "7 passed, 1 failed".
std::string summary_of(std::span<const GoldenResult> results);

}  // namespace specula
