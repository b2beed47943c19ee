#pragma once

#include <array>
#include <string_view>

#include "image/picture.h"

namespace specula {

/// Whether a picture's whole numbers are sRGB colour or plain fractions, as in normal maps and masks.
enum class Content { color, data };

enum class ToneMap { none, neutral, aces };
constexpr std::array<std::string_view, 3> kToneMapNames{"none", "neutral", "aces"};

/// How light becomes an 8-bit picture: exposure in stops, then the tone map, then sRGB.
struct Display {
  float exposure = 0;
  ToneMap tonemap = ToneMap::none;
};

/// Light up to here rounds to white in an 8-bit file, and is not lost.
constexpr float kPastWhite = 1.005F;

float linear_from_srgb(float encoded);

/// The picture in linear floats, with 3 channels, or 4 if it has alpha.
Image to_linear(const Picture& picture, Content content = Content::color);

/// An image of 3 or 4 channels as it is written to an 8-bit file.
Bitmap to_display(const Image& image, const Display& display = {});

}  // namespace specula
