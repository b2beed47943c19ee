#include "cli/bake_levels.h"

#include "cubemap/resample.h"

namespace specula {
namespace {

Surroundings converted(Surroundings source, Axes axes, int size, const BakeSettings& settings) {
  if (settings.layout != Layout::equirect) {
    auto* cubemap = std::get_if<Cubemap>(&source);
    if (cubemap != nullptr && cubemap->size() == size) return reoriented(std::move(*cubemap), axes, settings.axes);
    return resampled_cubemap(source, axes, size, settings.axes);
  }
  auto* panorama = std::get_if<Panorama>(&source);
  const bool fits = panorama != nullptr && picture_size(Layout::equirect, size) ==
                                               glm::ivec2(width_of(panorama->picture), height_of(panorama->picture));
  return Panorama{turned(fits ? std::move(*panorama) : resampled_panorama(source, axes, size), settings.panorama_turn)};
}

void add_mips(std::vector<Surroundings>& levels) {
  while (resolution_of(levels.back()) > 1) levels.emplace_back(half_size(std::get<Cubemap>(levels.back())));
}

/// Containers hold floats, and mips that are made from floats are not rounded at each step.
void make_linear(Cubemap& cubemap) {
  for (Picture& face : cubemap.faces) {
    if (!std::holds_alternative<Image>(face)) face = to_linear(face);
  }
}

}  // namespace

BakeLevels make_levels(Surroundings source, Axes axes, int size, const BakeSettings& settings) {
  const std::vector<double> roughness = settings.roughness(size);
  BakeLevels result{std::vector<Surroundings>(roughness.size())};
  if (settings.prefilter) {
    const auto alpha_of = [&](std::size_t level) { return static_cast<float>(roughness[level] * roughness[level]); };
    const Prefilter prefilter(source, axes, roughness.size() > 1 ? alpha_of(1) : 1, Prefilter::kFine);
    result.harmonics = prefilter.harmonics();
    for (std::size_t level = 1; level < roughness.size(); ++level) {
      Cubemap blurred = prefilter.blurred(alpha_of(level), size >> level, settings.axes);
      result.levels[level] = converted(std::move(blurred), settings.axes, size >> level, settings);
    }
  }
  result.levels[0] = converted(std::move(source), axes, size, settings);
  if (settings.is_container()) make_linear(std::get<Cubemap>(result.levels[0]));
  if (settings.is_container() && !settings.prefilter) add_mips(result.levels);
  return result;
}

}  // namespace specula
