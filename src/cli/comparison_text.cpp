#include "cli/comparison_text.h"

#include <fmt/core.h>

#include "cli/json.h"

namespace specula {

std::string text_of(const Comparison& comparison, const Picture& a, const Picture& b) {
  if (comparison.sizes_differ) {
    return fmt::format("the sizes are {}x{} and {}x{}", width_of(a), height_of(a), width_of(b), height_of(b));
  }
  return fmt::format("largest error {:.4g}, mean error {:.3g}, {} wrong pixels ({:.3g}%, {} allowed){}, PSNR {:.1f} dB",
                     comparison.largest_error, comparison.mean_error, comparison.wrong_pixels,
                     comparison.wrong_share() * 100, comparison.allowed_pixels,
                     comparison.wrong_block ? ", a wrong 3x3 block" : "", comparison.psnr);
}

std::string json_of(const Comparison& comparison, const Picture& a, const Picture& b) {
  const auto figure = [&](auto value) { return comparison.sizes_differ ? Json() : Json(value); };
  return Json{{"same", comparison.passes()},
              {"sizes", {{width_of(a), height_of(a)}, {width_of(b), height_of(b)}}},
              {"largest_error", figure(comparison.largest_error)},
              {"mean_error", figure(comparison.mean_error)},
              {"wrong_pixels", figure(comparison.wrong_pixels)},
              {"wrong_share", figure(comparison.wrong_share())},
              {"allowed_pixels", figure(comparison.allowed_pixels)},
              {"wrong_block", figure(comparison.wrong_block)},
              {"psnr", figure(comparison.psnr)}}
      .dump(2);
}

}  // namespace specula
