#include "cli/test_command.h"

#include <fmt/core.h>

#include "cli/file_names.h"
#include "cli/golden/check_goldens.h"
#include "cli/golden/reports.h"
#include "cli/golden/scene_search.h"

namespace specula {
namespace {

/// Standard output is left to a file that is sent there.
void print_line(const std::string& line, const TestOptions& options) {
  if (options.report == kStandardOutput || options.junit == kStandardOutput ||
      options.common.stats == kStandardOutput) {
    print_message(line);
  } else {
    print_result(line + '\n');
  }
}

void print(const GoldenResult& result, const TestOptions& options) {
  if (result.verdict == Verdict::passed && options.common.quiet) return;
  const bool has_figures = result.verdict == Verdict::failed || result.verdict == Verdict::updated;
  print_line(fmt::format("{:8}{}{}", name_of(result.verdict), printable(result.name),
                         has_figures ? ": " + result.message : ""),
             options);
  if (result.verdict == Verdict::error) print_message(result.message);
}

}  // namespace

Status run_test(const TestOptions& options) {
  Job job(options.common);
  const std::vector<std::filesystem::path> scenes = find_scenes(options.paths, job);
  if (scenes.empty()) throw Error({options.paths.front().string()}, "found no scenes (.toml files) to test");
  for (const std::filesystem::path& scene : scenes) job.ledger().note_input(scene);
  OutputFiles reports(job.ledger());
  if (options.report) reports.reserve(*options.report);
  if (options.junit) reports.reserve(*options.junit);
  if (options.report && options.report == options.junit) throw Error("--report and --junit name the same file");
  if (options.out) reports.reserve_folder(*options.out);

  const std::vector<std::string> file_names = distinct_stems(scenes);
  std::vector<GoldenResult> results;
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    for (GoldenResult& result : check_goldens(scenes[i], file_names[i], options, job)) {
      print(result, options);
      results.push_back(std::move(result));
    }
  }

  job.stats().enter(Stage::write);
  if (options.report) reports.write(*options.report, html_report(results));
  if (options.junit) reports.write(*options.junit, junit_report(results));
  reports.commit();
  job.finish();
  print_line(summary_of(results), options);
  if (count_of(results, Verdict::error) > 0) return Status::failed;
  return count_of(results, Verdict::failed) > 0 ? Status::different : Status::done;
}

}  // namespace specula
