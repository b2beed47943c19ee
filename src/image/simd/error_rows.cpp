#include "base/simd/functions.h"
#include "image/row_kernels.h"
#include "image/simd/pixels.h"

namespace specula {
namespace SPECULA_ISA {
namespace {

/// Past white the curve goes on as a logarithm with the slope that it has there, so errors in bright light are
/// relative.
Float steps_of(Float light) {
  constexpr float kSlopeAtWhite = 1.055F / 2.4F;
  return mul_add(log(clamp(light, 1.F, 1e30F)), kSlopeAtWhite, srgb_from_linear(light)) * 255.F;
}

Vec4 load_steps(const Picture& picture, int x, int y) {
  if (const auto* bitmap = std::get_if<Bitmap>(&picture)) return load_stored(*bitmap, x, y);
  if (const auto* deep = std::get_if<DeepBitmap>(&picture)) {
    const Vec4 value = load_stored(*deep, x, y);
    return {{value.xyz.x / 257.F, value.xyz.y / 257.F, value.xyz.z / 257.F}, value.w / 257.F};
  }
  const Vec4 light = load_stored(std::get<Image>(picture), x, y);
  return {{steps_of(light.xyz.x), steps_of(light.xyz.y), steps_of(light.xyz.z)}, saturate(light.w) * 255.F};
}

}  // namespace
}  // namespace SPECULA_ISA

template <>
ErrorSums error_row<kIsa>(const Picture& a, const Picture& b, int y, std::span<float> errors) {
  using namespace SPECULA_ISA;
  const int width = static_cast<int>(errors.size());
  ErrorSums sums;
  for (int x = 0; x < width; x += kLanes) {
    const int count = std::min(kLanes, width - x);
    const Vec4 first = load_steps(a, x, y), second = load_steps(b, x, y);
    const Mask inside = Mask::first(count), visible = inside & (min(first.w, second.w) > 0.F);
    const Vec3 color = select(visible, abs(first.xyz - second.xyz), Vec3(0.F));
    const Float alpha = select(inside, abs(first.w - second.w), 0.F);
    sums.sum += sum_of_lanes(color.x + color.y + color.z + alpha);
    sums.sum_of_squares += sum_of_lanes(dot(color, color) + square(alpha));
    std::copy_n(max(max_component(color), alpha).values().begin(), count, &errors[x]);
  }
  return sums;
}

}  // namespace specula
