#pragma once

#include <algorithm>
#include <random>
#include <vector>

#include "image/picture.h"

namespace specula {

template <class Channel = std::uint8_t>
Pixels<Channel> pixels_of(int width, int height, const std::vector<Channel>& values) {
  Pixels<Channel> pixels(width, height, static_cast<int>(values.size()) / (width * height));
  std::ranges::copy(values, pixels.values.begin());
  return pixels;
}

template <class Channel = std::uint8_t>
Pixels<Channel> filled(int width, int height, const std::vector<Channel>& pixel) {
  Pixels<Channel> pixels(width, height, static_cast<int>(pixel.size()));
  for (std::size_t at = 0; at < pixels.values.size(); ++at) pixels.values[at] = pixel[at % pixel.size()];
  return pixels;
}

/// Seeded values from 0 to `most`.
template <class Channel = std::uint8_t>
Pixels<Channel> noise(int width, int height, int channels, double most = 255) {
  Pixels<Channel> pixels(width, height, channels);
  std::minstd_rand random(width + height);
  for (Channel& value : pixels.values) value = static_cast<Channel>(most * (random() % 1'000) / 999);
  return pixels;
}

}  // namespace specula
