#include "cli/diff_command.h"

#include <tbb/task_group.h>

#include <future>

#include "cli/comparison_text.h"
#include "cli/job.h"
#include "cli/output_format.h"

namespace specula {
namespace {

/// Side by side. If both are bad, the error is the first's.
std::pair<Picture, Picture> read_both(const DiffOptions& options, LoadLog& log) {
  std::packaged_task<Picture()> first([&] { return read_picture(options.first, log); });
  std::packaged_task<Picture()> second([&] { return read_picture(options.second, log); });
  tbb::task_group group;
  group.run(std::ref(first));
  group.run_and_wait(std::ref(second));
  return {first.get_future().get(), second.get_future().get()};
}

}  // namespace

Status run_diff(const DiffOptions& options) {
  const PictureFormat format = options.heat_map ? output_format(*options.heat_map) : PictureFormat::png;
  Job job({});
  Picture a, b;
  job.load([&](LoadLog& log) { std::tie(a, b) = read_both(options, log); });

  const Comparison comparison = compare(a, b, options.thresholds);
  OutputFiles files(job.ledger());
  if (options.heat_map) files.write(*options.heat_map, encode_as(heat_map(a, b, options.thresholds), format));
  files.commit();

  const std::string verdict = comparison.passes() ? "same: " : "different: ";
  const std::string text = options.json ? json_of(comparison, a, b) : verdict + text_of(comparison, a, b);
  if (options.heat_map == kStandardOutput) {
    print_message(text);
  } else {
    print_result(text + '\n');
  }
  return comparison.passes() ? Status::done : Status::different;
}

}  // namespace specula
