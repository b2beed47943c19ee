#include "image/formats/png_filters.h"

#include <algorithm>
#include <functional>

#include "base/simd/lanes.h"

namespace specula {
namespace SPECULA_ISA {
namespace {

// Each pixel depends on the one before it, so the lanes are the channels of one pixel.
constexpr hn::FixedTag<std::uint8_t, 4> kNarrow;
constexpr hn::FixedTag<std::int16_t, 4> kWide;
using Pixel = hn::Vec<decltype(kWide)>;

/// `predict` is given the pixels to the left, above, and above to the left.
template <class Predict>
void add_prediction(std::span<const std::uint8_t> filtered, const std::uint8_t* above, int channels, std::uint8_t* out,
                    Predict predict) {
  Pixel left = hn::Zero(kWide), corner = hn::Zero(kWide);
  for (std::size_t at = 0; at < filtered.size(); at += channels) {
    const Pixel up = hn::PromoteTo(kWide, hn::LoadU(kNarrow, above + at));
    const Pixel change = hn::PromoteTo(kWide, hn::LoadU(kNarrow, &filtered[at]));
    left = hn::And(hn::Add(change, predict(left, up, corner)), hn::Set(kWide, 255));
    corner = up;
    hn::StoreU(hn::DemoteTo(kNarrow, left), kNarrow, out + at);
  }
}

HWY_INLINE Pixel paeth(Pixel left, Pixel up, Pixel corner) {
  const Pixel up_change = hn::Sub(up, corner);
  const Pixel from_left = hn::Abs(up_change), from_up = hn::Abs(hn::Sub(left, corner));
  const Pixel from_corner = hn::Abs(hn::Add(left, hn::Sub(up_change, corner)));
  const Pixel nearer = hn::IfThenElse(hn::Lt(from_up, from_left), up, left);
  return hn::IfThenElse(hn::Lt(from_corner, hn::Min(from_left, from_up)), corner, nearer);
}

}  // namespace
}  // namespace SPECULA_ISA

template <>
void unfilter_png_row<kIsa>(PngFilter filter, std::span<const std::uint8_t> filtered, const std::uint8_t* above,
                            int channels, std::uint8_t* out) {
  using namespace SPECULA_ISA;
  const auto undo = [&](auto predict) { add_prediction(filtered, above, channels, out, predict); };
  switch (filter) {
    case PngFilter::none:
      std::ranges::copy(filtered, out);
      return;
    case PngFilter::up:
      std::transform(filtered.begin(), filtered.end(), above, out, std::plus<>());
      return;
    case PngFilter::sub:
      return undo([](Pixel left, Pixel, Pixel) { return left; });
    case PngFilter::average:
      return undo([](Pixel left, Pixel up, Pixel) { return hn::ShiftRight<1>(hn::Add(left, up)); });
    case PngFilter::paeth:
      return undo([](Pixel left, Pixel up, Pixel corner) { return paeth(left, up, corner); });
  }
}

}  // namespace specula
