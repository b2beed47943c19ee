#pragma once

#include <cstdint>
#include <optional>

#include "image/picture.h"

namespace specula {

/// Errors are measured in 8-bit sRGB steps, whatever a picture's depth. Light above 1 goes on past step 255, at about
/// a step for each 1% more. Alpha is a channel, and opaque where there is none. A clear pixel's colour does not count.
struct Thresholds {
  double tolerance = 2;  ///< A pixel is wrong when a channel is off by more.
  /// The most wrong pixels that pass. By default, 0.02% of the picture.
  std::optional<std::uint64_t> max_pixels;
};

struct Comparison {
  bool sizes_differ = false;  ///< If so, nothing else was measured.
  double largest_error = 0, mean_error = 0;
  double psnr = 0;  ///< In decibels, and infinite for equal pictures.
  std::uint64_t pixels = 0, wrong_pixels = 0, allowed_pixels = 0;
  bool wrong_block = false;  ///< Some 3x3 block is all wrong.

  bool passes() const { return !sizes_differ && !wrong_block && wrong_pixels <= allowed_pixels; }
  double wrong_share() const { return pixels == 0 ? 0 : static_cast<double>(wrong_pixels) / pixels; }
};

Comparison compare(const Picture& a, const Picture& b, const Thresholds& thresholds = {});

/// An RGB picture of where they differ: `a` in dim grey where they agree, blue within the tolerance, and from red to
/// yellow past it. It has the size of `a`, and what `b` does not cover is wrong.
Bitmap heat_map(const Picture& a, const Picture& b, const Thresholds& thresholds = {});

}  // namespace specula
