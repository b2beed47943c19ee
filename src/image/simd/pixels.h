// Pixels of any depth and channels, to and from RGBA lanes.
#pragma once

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "image/simd/display.h"

namespace specula::SPECULA_ISA {

/// The first four values from each lane's address. Past the last pixel they come from the Buffer's slack.
template <class Channel, class Address>
HWY_INLINE Vec4 load_four_values(Address address_of) {
  const auto word_at = [&](int value) {
    return Int::generate([&](int lane) {
      std::int32_t word = 0;
      std::memcpy(&word, address_of(lane) + value, sizeof word);
      return word;
    });
  };
  if constexpr (sizeof(Channel) == 1) {
    const Int word = word_at(0);
    return {{to_float(word & 255), to_float(word >> 8 & 255), to_float(word >> 16 & 255)}, to_float(word >> 24 & 255)};
  } else if constexpr (sizeof(Channel) == 2) {
    const Int low = word_at(0), high = word_at(2);
    return {{to_float(low & 65535), to_float(low >> 16 & 65535), to_float(high & 65535)}, to_float(high >> 16 & 65535)};
  } else {
    return gather_records(address_of);
  }
}

/// Row `y` at `x`, `x + step`, ..., as the values are stored. Lanes past the row's end repeat its last pixel.
template <class Channel>
HWY_INLINE Vec4 load_stored(const Pixels<Channel>& pixels, int x, int y, int step = 1) {
  const Channel* first = pixels.at(x, y);
  const int stride = step * pixels.channels, last = (pixels.width - 1 - x) * pixels.channels;
  const Vec4 values = (kLanes - 1) * stride <= last
                          ? load_four_values<Channel>([=](int lane) { return first + lane * stride; })
                          : load_four_values<Channel>([=](int lane) { return first + std::min(lane * stride, last); });
  if (pixels.channels >= 3) return {values.xyz, pixels.channels == 4 ? values.w : kFullScale<Channel>};
  return {Vec3(values.xyz.x), pixels.channels == 2 ? values.xyz.y : kFullScale<Channel>};
}

/// As load_stored, in linear light or plain fractions.
template <class Channel>
HWY_INLINE Vec4 load_linear(const Pixels<Channel>& pixels, Content content, int x, int y, int step = 1) {
  Vec4 value = load_stored(pixels, x, y, step) * (1 / kFullScale<Channel>);
  if (std::is_integral_v<Channel> && content == Content::color) value.xyz = linear_from_srgb(value.xyz);
  return value;
}

/// Writes the first `count` lanes, which are fractions from 0 to 1, as pixels of 3 or 4 bytes, and not a byte more.
HWY_INLINE void store_bytes(const Vec4& fractions, int channels, int count, std::uint8_t* out) {
  Int pixels = nearest_byte(fractions.xyz.x) | nearest_byte(fractions.xyz.y) << 8 | nearest_byte(fractions.xyz.z) << 16;
  if (channels == 4) pixels = pixels | nearest_byte(fractions.w) << 24;
  if (count < kLanes) {
    const PerLane<std::int32_t> words = pixels.values();
    for (int lane = 0; lane < count; ++lane) std::memcpy(out + lane * channels, &words[lane], channels);
  } else if (channels == 4) {
    std::memcpy(out, &pixels, sizeof pixels);
  } else {
    alignas(16) static constexpr std::array<std::uint8_t, 16> kWithoutAlpha{0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14};
    const auto order = hn::LoadDup128(hn::Repartition<std::uint8_t, IntTag>(), kWithoutAlpha.data());
    const PerLane<std::int32_t> packed = Int(hn::TableLookupBytes(pixels.raw, hn::BitCast(IntTag(), order))).values();
    for (int lane = 0; lane < kLanes; lane += 4) std::memcpy(out + lane * 3, &packed[lane], 12);
  }
}

/// The reverse of load_linear. Lanes past the row's end are left out.
template <class Channel>
HWY_INLINE void store_linear(Vec4 value, Content content, int x, int y, Pixels<Channel>& pixels) {
  const int channels = pixels.channels, count = std::min(kLanes, pixels.width - x);
  Channel* out = pixels.at(x, y);
  if constexpr (sizeof(Channel) == 1) {
    if (channels >= 3 && content == Content::color) return store_display(value, {}, channels, count, out);
    if (channels >= 3) return store_bytes(value, channels, count, out);
  }
  if (std::is_integral_v<Channel> && content == Content::color) value.xyz = srgb_from_linear(value.xyz);
  const std::array<Float, 4> planes{value.xyz.x, channels == 2 ? value.w : value.xyz.y, value.xyz.z, value.w};
  for (int channel = 0; channel < channels; ++channel) {
    const Float plane = planes[channel];
    const auto stored = (std::is_integral_v<Channel> ? mul_add(plane, kFullScale<Channel>, 0.5F) : plane).values();
    for (int lane = 0; lane < count; ++lane) out[lane * channels + channel] = static_cast<Channel>(stored[lane]);
  }
}

}  // namespace specula::SPECULA_ISA
