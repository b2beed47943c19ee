#include "cli/diff_command.h"

#include "base/side_by_side.h"
#include "cli/comparison_text.h"
#include "cli/job.h"
#include "cli/output_format.h"

namespace specula {

Status run_diff(const DiffOptions& options) {
  const PictureFormat format = options.heat_map ? output_format(*options.heat_map) : PictureFormat::png;
  Job job({});
  Picture a, b;
  job.load([&](LoadLog& log) {
    side_by_side(2, [&](std::size_t which) {
      (which == 0 ? a : b) = read_picture(which == 0 ? options.first : options.second, log);
    });
  });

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
