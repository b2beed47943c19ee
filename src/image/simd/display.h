// From light to the bytes of an 8-bit file, and back.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "base/simd/vectors.h"
#include "image/color.h"

namespace specula::SPECULA_ISA {

/// 1 + (x - 1)(c0 + c1 x + ... + c4 x^4), which is exact at 1 whatever the coefficients.
HWY_INLINE Float curve_through_one(Float x, const std::array<float, 5>& c) {
  return mul_add(x - 1.F, mul_add(mul_add(mul_add(mul_add(c[4], x, c[3]), x, c[2]), x, c[1]), x, c[0]), 1.F);
}

/// Clamps to 0..1, NaN becoming 0. A minimax fit in the fourth root, within 1e-5 of the sRGB curve.
HWY_INLINE Float srgb_from_linear(Float light) {
  constexpr std::array<float, 5> kFit{1.06142377F, 0.898482958F, -0.353160776F, 0.217046137F, -0.0658333387F};
  const Float x = saturate(light);
  return select(x > 0.0031308F, curve_through_one(sqrt(sqrt(x)), kFit), x * 12.92F);
}

/// For 0..1, and exact at both ends. A minimax fit, within a 70th of an 8-bit step of the sRGB curve.
HWY_INLINE Float linear_from_srgb(Float encoded) {
  constexpr std::array<float, 5> kFit{0.999079224F, 0.966471921F, 0.445645339F, -0.215944281F, 0.0829475619F};
  return select(encoded > 0.04045F, curve_through_one(encoded, kFit), encoded * (1 / 12.92F));
}

HWY_INLINE Vec3 srgb_from_linear(const Vec3& light) {
  return {srgb_from_linear(light.x), srgb_from_linear(light.y), srgb_from_linear(light.z)};
}

HWY_INLINE Vec3 linear_from_srgb(const Vec3& encoded) {
  return {linear_from_srgb(encoded.x), linear_from_srgb(encoded.y), linear_from_srgb(encoded.z)};
}

/// Khronos PBR Neutral.
inline Vec3 neutral_tone_map(const Vec3& light) {
  constexpr float kKnee = 0.76F, kHeadroom = 1 - kKnee, kDesaturation = 0.15F;
  const Float least = min(min(light.x, light.y), min(light.z, 0.08F));
  const Vec3 color = light - Vec3(least - 6.25F * square(least));
  if (!any(max_component(color) > kKnee)) return color;
  const Float peak = max(max_component(color), kKnee);
  const Float new_peak = 1.F - kHeadroom * kHeadroom / (peak + (kHeadroom - kKnee));
  const Float kept = 1.F / mul_add(kDesaturation, peak - new_peak, 1.F);
  return select(peak > kKnee, mix(Vec3(new_peak), color * (new_peak / peak), kept), color);
}

/// Stephen Hill's fit of ACES, brightened by 1 / 0.6 as three.js does.
inline Vec3 aces_tone_map(const Vec3& light) {
  const auto fit = [](Float brightness) {
    const Float v = brightness * (1 / 0.6F);
    return mul_add(v, v + 0.0245786F, -0.000090537F) / mul_add(v, mul_add(v, 0.983729F, 0.432951F), 0.238081F);
  };
  const Vec3 fitted{fit(dot(light, {0.59719F, 0.35458F, 0.04823F})), fit(dot(light, {0.076F, 0.90834F, 0.01566F})),
                    fit(dot(light, {0.0284F, 0.13383F, 0.83777F}))};
  return {saturate(dot(fitted, {1.60475F, -0.53108F, -0.07367F})),
          saturate(dot(fitted, {-0.10208F, 1.10813F, -0.00605F})),
          saturate(dot(fitted, {-0.00327F, -0.07276F, 1.07602F}))};
}

/// Exposure, then the tone map. The result is still linear.
HWY_INLINE Vec3 tone_mapped(const Vec3& light, const Display& display) {
  const Vec3 exposed = display.exposure == 0 ? light : light * std::exp2(display.exposure);
  if (display.tonemap == ToneMap::none) return exposed;
  constexpr float kBlinding = 1e12F;  // Its square is still finite.
  const Vec3 finite{clamp(exposed.x, 0.F, kBlinding), clamp(exposed.y, 0.F, kBlinding),
                    clamp(exposed.z, 0.F, kBlinding)};
  return display.tonemap == ToneMap::neutral ? neutral_tone_map(finite) : aces_tone_map(finite);
}

/// For a fraction from 0 to 1.
HWY_INLINE Int nearest_byte(Float fraction) { return to_int(mul_add(fraction, 255.F, 0.5F)); }

/// The byte for each float from 2^-13, which is black, to 1, by its exponent and the top of its mantissa. Looking it
/// up is twice as fast as the curve, and moves the boundaries between bytes by at most a 70th of a step.
class SrgbBytes {
 public:
  static const SrgbBytes& table() {
    static const SrgbBytes bytes;
    return bytes;
  }
  static HWY_INLINE PerLane<std::int32_t> places_of(Float light) {
    return ((bits_of(clamp(light, kDarkest, 1.F)) >> kDroppedBits) - kFirst).values();
  }
  std::uint8_t operator[](std::int32_t place) const { return bytes_[place]; }

 private:
  static constexpr float kDarkest = 0x1p-13F;
  static constexpr int kDroppedBits = 11;
  static constexpr int kFirst = std::bit_cast<int>(kDarkest) >> kDroppedBits;
  static constexpr int kCount = (std::bit_cast<int>(1.F) >> kDroppedBits) - kFirst + kLanes;

  SrgbBytes() {
    for (int place = 0; place < kCount; place += kLanes) {
      const Float middle = float_from_bits((Int::iota() + (kFirst + place)) << kDroppedBits | 1 << (kDroppedBits - 1));
      std::ranges::copy(nearest_byte(srgb_from_linear(middle)).values(), &bytes_[place]);
    }
  }

  std::array<std::uint8_t, kCount> bytes_;
};

/// Writes the first `count` lanes of light and straight alpha as RGB or RGBA bytes, and not a byte more.
HWY_INLINE void store_display(const Vec4& light, const Display& display, int channels, int count, std::uint8_t* out) {
  const SrgbBytes& bytes = SrgbBytes::table();
  const Vec3 mapped = tone_mapped(light.xyz, display);
  const std::array places{SrgbBytes::places_of(mapped.x), SrgbBytes::places_of(mapped.y),
                          SrgbBytes::places_of(mapped.z)};
  count = std::min(count, kLanes);
  for (int lane = 0; lane < count; ++lane) {
    for (int channel = 0; channel < 3; ++channel) out[lane * channels + channel] = bytes[places[channel][lane]];
  }
  if (channels == 3) return;
  const PerLane<std::int32_t> alphas = nearest_byte(saturate(light.w)).values();
  for (int lane = 0; lane < count; ++lane) out[lane * 4 + 3] = alphas[lane];
}

}  // namespace specula::SPECULA_ISA
