#include <fmt/core.h>

#include "cli/golden/markup.h"
#include "cli/golden/reports.h"

namespace specula {
namespace {

std::string body_of(const GoldenResult& result) {
  const std::string message = escaped(result.message);
  if (result.verdict > Verdict::failed) {
    return fmt::format("<system-out>{}: {}</system-out>", name_of(result.verdict), message);
  }
  return fmt::format(R"(<{0} message="{1}">{1}</{0}>)", result.verdict == Verdict::error ? "error" : "failure",
                     message);
}

}  // namespace

std::string junit_report(std::span<const GoldenResult> results) {
  std::string cases;
  double seconds = 0;
  for (const GoldenResult& result : results) {
    seconds += result.seconds;
    cases +=
        fmt::format("    <testcase classname=\"specula\" name=\"{}\" time=\"{:.3f}\">\n      {}\n    </testcase>\n",
                    escaped(result.name), result.seconds, body_of(result));
  }
  const std::string totals =
      fmt::format(R"(name="specula" tests="{}" failures="{}" errors="{}" time="{:.3f}")", results.size(),
                  count_of(results, Verdict::failed), count_of(results, Verdict::error), seconds);
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites {0}>
  <testsuite {0} skipped="0">
{1}  </testsuite>
</testsuites>
)",
                     totals, cases);
}

}  // namespace specula
