#include "cli/shared_arguments.h"

namespace specula {
namespace {

auto count_reader(const Limit& limit, int least = 1) {
  return [limit, least](std::string_view text) { return read_count(text, limit, least); };
}

void add(Command& command, std::initializer_list<Argument> arguments) {
  command.arguments.insert(command.arguments.end(), arguments);
}

}  // namespace

void add_common_arguments(Command& command, CommonOptions& options) {
  const auto allow = [&options](const std::string& folder) {
    std::error_code ignored;
    if (!std::filesystem::is_directory(folder, ignored)) throw Error("there is no such folder");
    options.load.models.allowed_folders.emplace_back(folder);
  };
  add(command, {
                   {"--set", "KEY=VALUE", "Set a key of the scene, such as object.pot.position=[0,1,0] (repeatable)",
                    [&options](const std::string& setting) { options.load.settings.push_back(setting); }},
                   {"--allow", "DIR", "Let models refer to files in this folder too (repeatable)", allow},
                   {"--threads", "N", "The number of threads (default: one for each core)",
                    store(options.threads, count_reader(limits::kThreads))},
                   {"--strict", "", "Make a warning an error", turn_on(options.strict)},
                   {"-q, --quiet", "", "Print no progress, notes or warnings", turn_on(options.quiet)},
                   {"--stats", "FILE", "Write times, counts and peak memory as JSON", store(options.stats, read_path)},
               });
}

void add_quality_arguments(Command& command, CommonOptions& options) {
  add(command, {
                   {"--samples", "N", "Samples a pixel, in place of the scene's",
                    store(options.samples, count_reader(limits::kSamples))},
                   choice("--effects", "KIND", "Use a game's tricks or real rays", options.effects, kEffectsNames),
               });
}

void add_threshold_arguments(Command& command, Thresholds& thresholds) {
  add(command, {
                   {"--tolerance", "STEPS", "A pixel is wrong when a channel is off by more (default: 2)",
                    store(thresholds.tolerance, read_amount)},
                   {"--max-pixels", "N", "The most wrong pixels that pass (default: 0.02% of the picture)",
                    store(thresholds.max_pixels, count_reader({"wrong pixels", INT32_MAX}, 0))},
               });
}

}  // namespace specula
