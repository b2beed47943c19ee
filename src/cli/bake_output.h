#pragma once

#include <span>
#include <vector>

#include "cli/bake_record.h"

namespace specula {

/// The files of a run's bakes. They replace those of earlier bakes in the same folders all at once, or not at all.
class BakeOutput {
 public:
  /// Proves that every file can be written, and that doing so loses nothing but earlier bakes.
  BakeOutput(Job& job, const BakeSettings& settings, std::span<const BakeSite> sites);

  /// Converts, prefilters and encodes one site's light. `axes` says how it lies, if it is a Cubemap, and `clipped` that
  /// it has already lost light above white.
  void add(const BakeSite& site, Surroundings light, Axes axes, bool clipped = false);
  void commit();

 private:
  void reserve(const BakeSite& site);
  void write_pictures(const BakeSite& site, std::vector<Surroundings> levels);
  void write_container(const BakeSite& site, std::vector<Surroundings> levels);

  Job& job_;
  BakeSettings settings_;
  OutputFiles files_;
  std::vector<std::filesystem::path> stale_;
};

}  // namespace specula
