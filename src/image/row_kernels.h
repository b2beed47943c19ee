// The SIMD inner loops of colour conversion, mips and comparison. Each does row `y` of its result.
#pragma once

#include <span>

#include "base/isa.h"
#include "image/color.h"
#include "image/picture.h"

namespace specula {

template <Isa>
void linear_row(const Picture& picture, Content content, int y, Image& linear);

template <Isa>
void display_row(const Image& image, const Display& display, int y, Bitmap& shown);

/// `half` has the picture's depth and channels.
template <Isa>
void half_size_row(const Picture& picture, Content content, int y, Picture& half);

/// Over the channels of some pixels, in steps.
struct ErrorSums {
  double sum = 0, sum_of_squares = 0;
};

/// Fills `errors` with the largest error of each of the row's first pixels.
template <Isa>
ErrorSums error_row(const Picture& a, const Picture& b, int y, std::span<float> errors);

}  // namespace specula
