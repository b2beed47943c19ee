#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>

#include "base/output_files.h"
#include "cli/stats.h"
#include "scene/load.h"

namespace specula {

/// What every command that reads a scene takes. The caller of a command has already applied `threads`.
struct CommonOptions {
  LoadOptions load;
  std::optional<int> samples;      ///< In place of the scene's.
  std::optional<Effects> effects;  ///< Likewise.
  std::optional<int> threads;
  bool strict = false;  ///< A warning is an error.
  bool quiet = false;   ///< Only errors and results are printed.
  std::optional<std::filesystem::path> stats;
};

/// One run of a command that reads scenes: what it has read, and where its time went. A command goes:
///
///     Job job(options.common);
///     const Scene scene = job.load_scene(options.input);
///     OutputFiles files(job.ledger());
///     files.reserve(...);
///     job.stats().enter(Stage::render);  // And so on.
///     files.write(...);
///     files.commit();
///     job.finish();
class Job {
 public:
  /// Reserves the --stats file.
  explicit Job(const CommonOptions& options);

  /// Calls `read` as the load stage, and then enters the build stage. Its files become inputs in the ledger, even if it
  /// throws. Its warnings are printed, or under --strict thrown.
  void load(const std::function<void(LoadLog&)>& read);
  /// Loads a scene or model in that way, with --set, --samples and the like applied.
  Scene load_scene(const std::filesystem::path& input);

  /// Prints a line on standard error, unless --quiet.
  void note(std::string_view message) const;
  /// Prints a warning, unless --quiet, or under --strict throws it.
  void warn(const Location& where, std::string_view cause) const;

  /// Writes the --stats file.
  void finish();

  Stats& stats() { return stats_; }
  OutputLedger& ledger() { return ledger_; }
  /// Every file that was asked for so far, missing ones too.
  const std::set<std::filesystem::path>& inputs() const { return inputs_; }

 private:
  void take_files(const LoadLog& log);
  void take_warnings(const LoadLog& log) const;

  CommonOptions options_;
  Stats stats_;
  std::set<std::filesystem::path> inputs_;
  OutputLedger ledger_;
  OutputFiles stats_file_{ledger_};
};

}  // namespace specula
