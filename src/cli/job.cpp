#include "cli/job.h"

#include "cli/console.h"

namespace specula {

Job::Job(const CommonOptions& options) : options_(options) {
  if (options.stats) stats_file_.reserve(*options.stats);
}

void Job::load(const std::function<void(LoadLog&)>& read) {
  stats_.enter(Stage::load);
  LoadLog log;
  try {
    read(log);
  } catch (...) {
    take_files(log);
    throw;
  }
  stats_.enter(Stage::build);
  take_files(log);
  take_warnings(log);
  stats_file_.refuse_inputs();
}

Scene Job::load_scene(const std::filesystem::path& input) {
  Scene scene;
  load([&](LoadLog& log) {
    log.note_file(input);
    scene = specula::load_scene(input, options_.load, log);
  });
  scene.image.samples = options_.samples.value_or(scene.image.samples);
  scene.image.effects = options_.effects.value_or(scene.image.effects);
  return scene;
}

void Job::note(std::string_view message) const {
  if (!options_.quiet) print_message(printable(message));
}

void Job::warn(const Location& where, std::string_view cause) const {
  LoadLog log;
  log.warn(where, cause);
  take_warnings(log);
}

void Job::finish() {
  if (!options_.stats) return;
  stats_file_.write(*options_.stats, stats_.json());
  stats_file_.commit();
}

void Job::take_files(const LoadLog& log) {
  for (const std::filesystem::path& file : log.files()) {
    if (inputs_.insert(file).second) ledger_.note_input(file);
  }
}

void Job::take_warnings(const LoadLog& log) const {
  std::string refusal;
  for (const std::string& warning : log.warnings()) {
    if (options_.strict) {
      refusal += warning + '\n';
    } else if (!options_.quiet) {
      print_message(warning);
    }
  }
  if (!refusal.empty()) throw Error(refusal + "--strict makes a warning an error");
}

}  // namespace specula
