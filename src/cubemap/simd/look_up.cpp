#include "cubemap/simd/look_up.h"

#include "base/simd/functions.h"
#include "cubemap/environment_levels.h"
#include "cubemap/simd/sample.h"

namespace specula::SPECULA_ISA {
namespace {

/// The width of the mip filter that looks like a GGX lobe's core, over the lobe's alpha.
constexpr float kCoreWidth = 2.7F;

/// Adds `share` of the light at a fractional level, visiting only the levels that some lane needs.
Vec3 add_levels(const std::vector<Sampler>& levels, const Vec3& direction, Float level, Float share, Vec3 light) {
  level = clamp(level, 0.F, levels.size() - 1.F);
  const float highest = max_of_lanes(level);
  for (int index = static_cast<int>(min_of_lanes(level)); index < highest + 1; ++index) {
    const Float weight = saturate(1.F - abs(level - static_cast<float>(index))) * share;
    if (any(weight > 0.F)) light = mul_add(sample(levels[index], direction), weight, light);
  }
  return light;
}

Float mip_level(const Environment& environment, Float spread) {
  return rough_log2(spread * environment.texels_a_radian);
}

}  // namespace

Vec3 look_up(const Environment& environment, const Vec3& direction, Float spread) {
  const Vec3 own = direction * Vec3(environment.signs);
  const Float level = mip_level(environment, spread);
  if (!any(level > 0.F)) return sample(environment.mips[0], own);
  return add_levels(environment.mips, own, level, 1.F, Vec3(0.F));
}

// A lobe's tail grows with alpha squared. So one that is narrower than the last level's takes that share of the level,
// which gives a bright light its halo, and takes its core from the mips.
Vec3 look_up_rough(const Environment& environment, const Vec3& direction, Float roughness, Float spread) {
  const Vec3 own = direction * Vec3(environment.signs);
  const Float alpha = square(saturate(roughness));
  const Float tail = min(square(alpha / environment.least_alpha), 1.F);
  Vec3 light(0.F);
  if (any(tail < 1.F)) {
    const Float level = mip_level(environment, max(spread, alpha * kCoreWidth));
    light = add_levels(environment.mips, own, level, 1.F - tail, light);
  }
  if (!any(tail > 0.F)) return light;
  const Float widened = max(alpha, spread * (1 / kCoreWidth));
  const Float level = rough_log2(square(widened)) * (-kRoughLevelsAnOctave / 2.F);
  return add_levels(environment.rough, own, level, tail, light);
}

Vec3 look_up_irradiance(const Environment& environment, const Vec3& normal) {
  return sample(environment.rough[0], normal * Vec3(environment.signs));
}

}  // namespace specula::SPECULA_ISA
