#include "cubemap/environment.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "cubemap/environment_levels.h"
#include "cubemap/prefilter.h"
#include "cubemap/resample.h"
#include "image/mips.h"

namespace specula {
namespace {

/// A face of this many texels over alpha is fine enough to interpolate a lobe from.
constexpr float kTexelsALobe = 3;

float alpha_of(int level) { return std::exp2(-static_cast<float>(level) / kRoughLevelsAnOctave); }

/// Lobes narrower than the last level's are made from the mips, which is no loss once they are as small as the texels.
int last_rough_level(float resolution) {
  return static_cast<int>(kRoughLevelsAnOctave * std::clamp(std::log2(resolution / kTexelsALobe), 3.F, 5.F));
}

int rough_level_size(int level) {
  constexpr int kIrradianceSize = 32, kLeastSize = 16;
  return level == 0 ? kIrradianceSize : std::max(kLeastSize, static_cast<int>(kTexelsALobe / alpha_of(level)));
}

/// A panorama's mips are cubemaps, whose texels do not narrow at the poles.
Cubemap next_mip(const Surroundings& level) {
  if (const auto* cubemap = std::get_if<Cubemap>(&level)) return half_size(*cubemap);
  const Surroundings half = Panorama{half_size(std::get<Panorama>(level).picture, Content::color)};
  return resampled_cubemap(half, Axes::direct, static_cast<int>(std::ceil(resolution_of(half))), Axes::direct);
}

void add_mips(Environment& environment) {
  for (const Surroundings* last = environment.source.get(); resolution_of(*last) >= 2;) {
    last = &environment.made.emplace_back(next_mip(*last));
    environment.mips.emplace_back(*last);
  }
}

/// The source, or a mip of a huge one that is still far finer than any rough level.
const Surroundings& light_to_blur(const Environment& environment) {
  constexpr float kFineEnough = 512;
  const Surroundings* light = environment.source.get();
  for (const Surroundings& mip : environment.made) {
    if (resolution_of(*light) > kFineEnough) light = &mip;
  }
  return *light;
}

void add_rough_levels(Environment& environment, Axes axes, int last_level) {
  environment.least_alpha = alpha_of(last_level);
  const Prefilter prefilter(light_to_blur(environment), axes, environment.least_alpha, Prefilter::kQuick);
  for (int level = 0; level <= last_level; ++level) {
    environment.made.emplace_back(prefilter.blurred(alpha_of(level), rough_level_size(level), axes));
    environment.rough.emplace_back(environment.made.back());
  }
}

}  // namespace

std::shared_ptr<const Environment> make_environment(std::shared_ptr<const Surroundings> surroundings, Axes axes,
                                                    EnvironmentUses uses) {
  if (std::holds_alternative<Panorama>(*surroundings)) axes = Axes::direct;
  const float resolution = resolution_of(*surroundings);
  auto environment = std::make_shared<Environment>();
  environment->signs = axis_signs(axes);
  environment->texels_a_radian = resolution / (std::numbers::pi_v<float> / 2);
  environment->mips.emplace_back(*surroundings);
  environment->source = std::move(surroundings);
  if (uses.filtered || uses.rough) add_mips(*environment);
  if (uses.irradiance || uses.rough)
    add_rough_levels(*environment, axes, uses.rough ? last_rough_level(resolution) : 0);
  return environment;
}

}  // namespace specula
