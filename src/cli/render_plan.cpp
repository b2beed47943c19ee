#include "cli/render_plan.h"

#include "cli/file_names.h"
#include "cli/output_format.h"

namespace specula {
namespace {

namespace fs = std::filesystem;

bool names_a_folder(const fs::path& output, std::size_t input_count) {
  if (output == kStandardOutput) return false;
  std::error_code ignored;
  const bool is_folder = !output.has_filename() || fs::is_directory(output, ignored);
  return input_count > 1 ? is_folder || !format_of(output) : is_folder && !format_of(output);
}

}  // namespace

std::vector<RenderTask> plan_renders(const RenderOptions& options) {
  const fs::path output = options.output.value_or("");
  const std::size_t count = options.inputs.size();
  if (options.watch && output == kStandardOutput) throw Error("--watch needs a file to keep fresh, not -o -");
  if (!names_a_folder(output, count)) {
    if (count > 1) throw Error({output.string()}, "with several inputs, -o must name a folder");
    return {{options.inputs.front(), output, output_format(output), options.views}};
  }

  const std::vector<std::string> names = distinct_stems(options.inputs);
  std::vector<RenderTask> tasks;
  for (std::size_t i = 0; i < count; ++i) {
    tasks.push_back({options.inputs[i], output / (names[i] + ".render.png"), PictureFormat::png, options.views});
    if (options.views && count > 1) *tasks.back().views /= names[i];
  }
  return tasks;
}

}  // namespace specula
