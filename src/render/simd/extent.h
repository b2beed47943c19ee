#pragma once

#include <array>

#include "optics/simd/rays.h"

namespace specula::SPECULA_ISA {

/// The pixels of a rectangle in each lane, both ends included.
struct PixelRanges {
  PerLane<std::int32_t> left, top, right, bottom;

  glm::ivec2 first(int lane) const { return {left[lane], top[lane]}; }
  glm::ivec2 last(int lane) const { return {right[lane], bottom[lane]}; }
};

/// The rectangle on the picture round a convex shape, cut down to a window.
struct Extent {
  Vec2 low, high;
  Float least_depth;
  Mask visible;  ///< Some of the rectangle is in the window, and some of the shape is past the near plane.

  template <std::size_t Count>
  HWY_INLINE Extent(const std::array<Projected, Count>& corners, glm::vec2 first, glm::vec2 end, float near)
      : low{kEndless, kEndless}, high{-kEndless, -kEndless}, least_depth(kEndless) {
    Float most_depth = -kEndless;
    Mask crosses = Mask::nowhere();
    for (const Projected& corner : corners) {
      least_depth = min(least_depth, corner.depth);
      most_depth = max(most_depth, corner.depth);
      crosses |= ~(corner.w > 0.F);
    }
    if (any(crosses)) {
      span_across_the_eye(corners);
    } else {
      for (const Projected& corner : corners) include(corner.pixel(), corner.pixel());
    }
    low = {max(low.x - kSlack, first.x), max(low.y - kSlack, first.y)};
    high = {min(high.x + kSlack, end.x), min(high.y + kSlack, end.y)};
    visible = (low.x < high.x) & (low.y < high.y) & (most_depth > near);
  }

  HWY_INLINE PixelRanges pixels() const {
    return {to_int(floor(low.x)).values(), to_int(floor(low.y)).values(), (to_int(ceil(high.x)) - 1).values(),
            (to_int(ceil(high.y)) - 1).values()};
  }

 private:
  /// More than rounding can move a corner.
  static constexpr float kSlack = 1.F / 64;
  static constexpr float kEndless = 1e30F;

  HWY_INLINE void include(const Vec2& for_low, const Vec2& for_high) {
    low = {min(low.x, for_low.x), min(low.y, for_low.y)};
    high = {max(high.x, for_high.x), max(high.y, for_high.y)};
  }

  /// The corners before the eye give the rectangle, and each one behind it opens the sides whose planes it lies outside
  /// of (Blinn, "Calculating Screen Coverage").
  template <std::size_t Count>
  void span_across_the_eye(const std::array<Projected, Count>& corners) {
    for (const Projected& corner : corners) {
      const Mask before = corner.w > 0.F;
      const Vec2 pixel = corner.pixel();
      include({select(before, pixel.x, kEndless), select(before, pixel.y, kEndless)},
              {select(before, pixel.x, -kEndless), select(before, pixel.y, -kEndless)});
    }
    const Vec2 inner_low = low, inner_high = high;
    for (const Projected& corner : corners) {
      const auto opened = [&](Mask outside, float to) { return select(outside & ~(corner.w > 0.F), Float(to), -to); };
      include({opened(corner.x <= inner_low.x * corner.w, -kEndless),
               opened(corner.y <= inner_low.y * corner.w, -kEndless)},
              {opened(corner.x >= inner_high.x * corner.w, kEndless),
               opened(corner.y >= inner_high.y * corner.w, kEndless)});
    }
  }
};

}  // namespace specula::SPECULA_ISA
