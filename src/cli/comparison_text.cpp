#include "cli/comparison_text.h"

#include <fmt/core.h>

#include <cmath>

namespace specula {
namespace {

std::string size_text(const Picture& picture, std::string_view between) {
  return std::visit([&](const auto& pixels) { return fmt::format("{}{}{}", pixels.width, between, pixels.height); },
                    picture);
}

}  // namespace

std::string text_of(const Comparison& comparison, const Picture& a, const Picture& b) {
  if (comparison.sizes_differ) return fmt::format("the sizes are {} and {}", size_text(a, "x"), size_text(b, "x"));
  return fmt::format("largest error {:.4g}, mean error {:.3g}, {} wrong pixels ({:.3g}%, {} allowed){}, PSNR {:.1f} dB",
                     comparison.largest_error, comparison.mean_error, comparison.wrong_pixels,
                     comparison.wrong_share() * 100, comparison.allowed_pixels,
                     comparison.wrong_block ? ", a wrong 3x3 block" : "", comparison.psnr);
}

std::string json_of(const Comparison& comparison, const Picture& a, const Picture& b) {
  const auto figure = [&](auto value) {
    return comparison.sizes_differ || !std::isfinite(value) ? "null" : fmt::format("{}", value);
  };
  return fmt::format(R"({{
  "same": {},
  "sizes": [[{}], [{}]],
  "largest_error": {},
  "mean_error": {},
  "wrong_pixels": {},
  "wrong_share": {},
  "allowed_pixels": {},
  "wrong_block": {},
  "psnr": {}
}})",
                     comparison.passes(), size_text(a, ", "), size_text(b, ", "), figure(comparison.largest_error),
                     figure(comparison.mean_error), figure(comparison.wrong_pixels), figure(comparison.wrong_share()),
                     figure(comparison.allowed_pixels), figure(comparison.wrong_block), figure(comparison.psnr));
}

}  // namespace specula
