#include "cli/bake_settings.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"

namespace specula {
namespace {

constexpr int kRoughestSize = 16;
constexpr std::string_view kWholeName = "cubemap";

/// In the order of Engine.
constexpr std::array<BakeSettings, kEngineNames.size()> kPresets{{
    {BakeFormat::png, Layout::faces, Axes::flip_x},
    {BakeFormat::exr, Layout::cross, Axes::flip_x, 2},
    {BakeFormat::dds, Layout::faces, Axes::flip_x},
    {BakeFormat::exr, Layout::grid, Axes::direct, 1},
    {BakeFormat::hdr, Layout::equirect, Axes::direct, 1},
    {BakeFormat::png, Layout::faces, Axes::direct},
}};

/// A container has a layout of its own. Where a preset and a flag disagree over that, the flag wins.
void reconcile(BakeSettings& settings, const BakeOptions& options) {
  if (!settings.is_container() || settings.layout == Layout::faces) return;
  if (!options.layout) {
    settings.layout = Layout::faces;
  } else if (!options.format) {
    settings.format = BakeFormat::hdr;
  } else {
    throw Error(fmt::format("--format {} holds six faces, and cannot have --layout {}; use png, hdr or exr for that",
                            kBakeFormatNames[static_cast<int>(settings.format)],
                            kLayoutNames[static_cast<int>(settings.layout)]));
  }
}

}  // namespace

glm::dvec3 BakeSettings::engine_signs() const {
  const bool right_handed = engine && engine != Engine::unity && (engine != Engine::babylon || axes == Axes::flip_z);
  return axis_signs(right_handed ? Axes::direct : axes);
}

std::vector<double> BakeSettings::roughness(int size) const {
  int last = 0;
  while (prefilter && size >> (last + 1) >= kRoughestSize) ++last;
  std::vector<double> levels{0};
  for (int level = 1; level <= last; ++level) levels.push_back(static_cast<double>(level) / last);
  return levels;
}

std::vector<std::string> BakeSettings::file_names(int size) const {
  const std::string_view extension = kBakeFormatNames[static_cast<int>(format)];
  if (is_container()) return {fmt::format("{}.{}", kWholeName, extension)};
  const auto stems = layout == Layout::faces ? std::span(kFaceNames).first(kCubeFaces) : std::span(&kWholeName, 1);
  std::vector<std::string> names;
  for (std::size_t level = 0; level < roughness(size).size(); ++level) {
    const std::string prefix = prefilter ? fmt::format("m{}_", level) : "";
    for (const std::string_view stem : stems) {
      names.push_back(fmt::format("{}{}.{}", prefix, stem, extension));
    }
  }
  return names;
}

BakeSettings settings_of(const BakeOptions& options) {
  BakeSettings settings = options.engine ? kPresets[static_cast<int>(*options.engine)] : BakeSettings();
  settings.format = options.format.value_or(settings.format);
  settings.layout = options.layout.value_or(settings.layout);
  settings.axes = options.axes.value_or(settings.axes);
  settings.engine = options.engine;
  settings.prefilter = options.prefilter;
  reconcile(settings, options);
  return settings;
}

bool is_bake_file_name(const std::string& name) {
  for (std::size_t format = 0; format < kBakeFormatNames.size(); ++format) {
    for (const Layout layout : {Layout::faces, Layout::cross}) {
      for (const bool prefilter : {false, true}) {
        const BakeSettings settings{
            .format = static_cast<BakeFormat>(format), .layout = layout, .prefilter = prefilter};
        if (std::ranges::count(settings.file_names(limits::kCubeSide.most), name) != 0) return true;
      }
    }
  }
  return false;
}

}  // namespace specula
