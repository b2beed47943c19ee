#include "image/row_kernels.h"
#include "image/simd/pixels.h"

namespace specula {
namespace SPECULA_ISA {
namespace {

/// Added to alpha as a weight, so that a clear area keeps its colour for the materials that ignore alpha.
constexpr float kLeastWeight = 1e-9F;

/// Along a side of `size`, pixel i of the half covers this many pixels, from 2i on.
int tap_count(int size) { return size == 1 ? 1 : 2 + size % 2; }

/// Their shares of it. Along an odd side, the pixels of the half drift by one from the first to the last.
HWY_INLINE Float tap_weight(int size, Float index, int tap) {
  if (size % 2 == 0) return 0.5F;
  if (size == 1) return 1.F;
  const int half = size / 2;
  const Float middle = static_cast<float>(half);
  return (tap == 0 ? middle - index : tap == 1 ? middle : index + 1.F) * (1.F / size);
}

template <class Channel>
HWY_INLINE Vec4 area_mean(const Pixels<Channel>& pixels, Content content, int x, int y) {
  const bool by_alpha = content == Content::color && pixels.has_alpha();
  const Float columns = Float::iota() + static_cast<float>(x);
  Vec4 sum{Vec3(0.F), 0.F};
  for (int down = 0; down < tap_count(pixels.height); ++down) {
    const Float row_weight = tap_weight(pixels.height, static_cast<float>(y), down);
    for (int across = 0; across < tap_count(pixels.width); ++across) {
      const Vec4 value = load_linear(pixels, content, 2 * x + across, 2 * y + down, 2);
      const Float weight = row_weight * tap_weight(pixels.width, columns, across);
      sum.xyz = mul_add(value.xyz, by_alpha ? weight * (value.w + kLeastWeight) : weight, sum.xyz);
      sum.w = mul_add(value.w, weight, sum.w);
    }
  }
  if (by_alpha) sum.xyz = sum.xyz / (sum.w + kLeastWeight);
  return sum;
}

template <class Channel>
void shrink_row(const Pixels<Channel>& pixels, Content content, int y, Picture& half) {
  auto& out = std::get<Pixels<Channel>>(half);
  for (int x = 0; x < out.width; x += kLanes) store_linear(area_mean(pixels, content, x, y), content, x, y, out);
}

}  // namespace
}  // namespace SPECULA_ISA

template <>
void half_size_row<kIsa>(const Picture& picture, Content content, int y, Picture& half) {
  std::visit([&](const auto& pixels) { SPECULA_ISA::shrink_row(pixels, content, y, half); }, picture);
}

}  // namespace specula
