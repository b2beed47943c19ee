#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <type_traits>
#include <variant>

#include "base/buffer.h"

namespace specula {

/// The most that a half float holds.
constexpr float kLargestHalf = 65'504;

/// The value of white, and of opaque.
template <class Channel>
constexpr float kFullScale = std::is_integral_v<Channel> ? std::numeric_limits<Channel>::max() : 1;

/// Rows from the top, without padding. The channels are grey, grey and alpha, RGB, or RGBA; alpha is straight.
template <class Channel>
struct Pixels {
  int width = 0, height = 0, channels = 0;
  Buffer<Channel> values;

  Pixels() = default;
  /// The values start unwritten.
  Pixels(int columns, int rows, int channel_count)
      : width(columns),
        height(rows),
        channels(channel_count),
        values(std::size_t{1} * columns * rows * channel_count) {}

  Channel* at(int x, int y) { return values.data() + offset(x, y); }
  const Channel* at(int x, int y) const { return values.data() + offset(x, y); }
  bool has_alpha() const { return channels % 2 == 0; }
  /// Where in a pixel its red (0), green, blue or alpha (3) lies. Nothing, for an alpha that it lacks.
  std::optional<int> place_of(int channel) const {
    if (channel == 3) return has_alpha() ? std::optional(channels - 1) : std::nullopt;
    return channels < 3 ? 0 : channel;
  }
  bool operator==(const Pixels&) const = default;

 private:
  std::size_t offset(int x, int y) const { return (static_cast<std::size_t>(y) * width + x) * channels; }
};

/// Whole-number channels are sRGB where they hold colour, and plain fractions where they hold data.
using Bitmap = Pixels<std::uint8_t>;
using DeepBitmap = Pixels<std::uint16_t>;
/// Linear light.
using Image = Pixels<float>;

/// A picture at the depth that its file has.
using Picture = std::variant<Bitmap, DeepBitmap, Image>;

inline int width_of(const Picture& picture) {
  return std::visit([](const auto& pixels) { return pixels.width; }, picture);
}
inline int height_of(const Picture& picture) {
  return std::visit([](const auto& pixels) { return pixels.height; }, picture);
}
inline int channels_of(const Picture& picture) {
  return std::visit([](const auto& pixels) { return pixels.channels; }, picture);
}

}  // namespace specula
