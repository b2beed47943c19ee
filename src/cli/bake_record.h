// probe.json, which tells an engine about a bake, and the next bake which files are this one's.
#pragma once

#include "base/bounds.h"
#include "cli/bake_settings.h"
#include "cubemap/prefilter.h"

namespace specula {

constexpr std::string_view kRecordName = "probe.json";

/// What one bake is of.
struct BakeSite {
  std::filesystem::path folder;
  glm::dvec3 position{0};
  int size = 0;
  std::optional<Bounds> box;
  std::optional<std::string> name;  ///< Its probe's.
};

std::string record_text(const BakeSite& site, const BakeSettings& settings, const std::optional<Harmonics>& harmonics);

struct EarlierBake {
  std::vector<std::string> files;  ///< Only names that a bake could have written, probe.json among them.
  Axes axes = Axes::flip_x;
};

/// Nothing, unless the folder has a probe.json that a bake wrote.
std::optional<EarlierBake> earlier_bake_in(const std::filesystem::path& folder);

}  // namespace specula
