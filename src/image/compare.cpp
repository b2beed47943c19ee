#include "image/compare.h"

#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "image/row_kernels.h"
#include "image/rows.h"

namespace specula {
namespace {

constexpr std::uint64_t kPixelsPerAllowedError = 5'000;

struct RowSummary {
  ErrorSums sums;
  float largest = 0;
  int wrong = 0;
};

/// Also sets a byte of `wrong` for each wrong pixel.
RowSummary compare_row(const Picture& a, const Picture& b, int y, double tolerance, Bitmap& wrong) {
  Buffer<float> errors(wrong.width);
  RowSummary row{SPECULA_DISPATCH(error_row)(a, b, y, errors)};
  std::uint8_t* mark = wrong.at(0, y);
  for (const float error : errors) {
    row.largest = std::max(row.largest, error);
    row.wrong += * mark++ = error > tolerance ? 1 : 0;
  }
  return row;
}

bool has_wrong_block(const Bitmap& wrong, const std::vector<RowSummary>& rows) {
  for (int y = 0; y + 3 <= wrong.height; ++y) {
    for (int x = 0, run = 0; x < wrong.width && rows[y].wrong >= 3; ++x) {
      run = (*wrong.at(x, y) & *wrong.at(x, y + 1) & *wrong.at(x, y + 2)) != 0 ? run + 1 : 0;
      if (run == 3) return true;
    }
  }
  return false;
}

std::array<int, 3> heat_color(float error, double tolerance, const float* light) {
  const int grey = static_cast<int>(64 * std::sqrt(std::min(1.F, (light[0] + 2 * light[1] + light[2]) / 4)));
  if (error > tolerance) return {255, static_cast<int>(std::min(255.0, 4 * (error - tolerance))), 0};
  return {grey, grey, error >= 0.5F ? grey + 128 : grey};
}

}  // namespace

Comparison compare(const Picture& a, const Picture& b, const Thresholds& thresholds) {
  const int width = width_of(a), height = height_of(a);
  if (width != width_of(b) || height != height_of(b)) return {.sizes_differ = true};
  Bitmap wrong(width, height, 1);
  std::vector<RowSummary> rows(height);
  for_each_row(width, height, [&](int y) { rows[y] = compare_row(a, b, y, thresholds.tolerance, wrong); });

  Comparison result{.pixels = wrong.values.size(), .wrong_block = has_wrong_block(wrong, rows)};
  result.allowed_pixels = thresholds.max_pixels.value_or(result.pixels / kPixelsPerAllowedError);
  const bool has_alpha = channels_of(a) % 2 == 0 || channels_of(b) % 2 == 0;
  const double values = static_cast<double>(result.pixels) * (has_alpha ? 4 : 3);
  double mean_square = 0;
  for (const RowSummary& row : rows) {
    result.largest_error = std::max<double>(result.largest_error, row.largest);
    result.wrong_pixels += row.wrong;
    result.mean_error += row.sums.sum / values;
    mean_square += row.sums.sum_of_squares / values;
  }
  result.psnr = mean_square > 0 ? 10 * std::log10(255 * 255 / mean_square) : std::numeric_limits<double>::infinity();
  return result;
}

Bitmap heat_map(const Picture& a, const Picture& b, const Thresholds& thresholds) {
  const Image light = to_linear(a);
  Bitmap map(light.width, light.height, 3);
  for_each_row(map.width, map.height, [&](int y) {
    std::vector<float> errors(map.width, std::numeric_limits<float>::infinity());
    const int shared_width = y < height_of(b) ? std::min(map.width, width_of(b)) : 0;
    SPECULA_DISPATCH(error_row)(a, b, y, std::span(errors).first(shared_width));
    for (int x = 0; x < map.width; ++x) {
      std::ranges::copy(heat_color(errors[x], thresholds.tolerance, light.at(x, y)), map.at(x, y));
    }
  });
  return map;
}

}  // namespace specula
