#include "world/simd/sampling.h"

#include "base/simd/functions.h"
#include "image/simd/pixels.h"

namespace specula::SPECULA_ISA {
namespace {

constexpr float kMostTaps = 16;
/// In texels. A crisp texture has detail finer than its texels.
constexpr float kCrispTap = 0.4F;

/// The two texels on one axis that a point lies between, and the second's weight.
struct Span {
  Int first, second;
  Float weight;
};

HWY_INLINE Span span_of(Float coordinate, int size, Wrap wrap) {
  const Float texel = mul_add(wrapped(coordinate, wrap), static_cast<float>(size), -0.5F), whole = floor(texel);
  const Int first = to_int(whole), second = first + 1;
  const bool repeats = wrap == Wrap::repeat;
  return {select(first < 0, Int(repeats ? size - 1 : 0), first),
          select(second == size, Int(repeats ? 0 : size - 1), second), texel - whole};
}

/// The four texels round a point. `sharpness` is, for a crisp texture, one over the footprint's width in texels.
template <class Channel>
class Quad {
 public:
  HWY_INLINE Quad(const Pixels<Channel>& pixels, const MipChain& texture, const Vec2& uv, const Vec2& sharpness)
      : pixels_(pixels),
        x_(span_of(uv.x, pixels.width, texture.wrap[0])),
        y_(span_of(1.F - uv.y, pixels.height, texture.wrap[1])) {
    if (!texture.crisp) return;
    x_.weight = saturate(mul_add(x_.weight - 0.5F, sharpness.x, 0.5F));
    y_.weight = saturate(mul_add(y_.weight - 0.5F, sharpness.y, 0.5F));
  }

  /// Blends what `read` makes of each texel. It is given a function from a lane to that lane's texel.
  template <class Read>
  HWY_INLINE auto blend(Read read) const {
    const auto texel = [&](Int x, Int row) __attribute__((always_inline)) {
      const PerLane<std::int32_t> offset = ((row + x) * pixels_.channels).values();
      return read([&](int lane) { return pixels_.values.data() + offset[lane]; });
    };
    const Int upper = y_.first * pixels_.width, lower = y_.second * pixels_.width;
    return mix(mix(texel(x_.first, upper), texel(x_.second, upper), x_.weight),
               mix(texel(x_.first, lower), texel(x_.second, lower), x_.weight), y_.weight);
  }

 private:
  const Pixels<Channel>& pixels_;
  Span x_, y_;
};

Vec4 premultiplied(const Vec4& texel) { return {texel.xyz * texel.w, texel.w}; }

/// Colour is weighted by alpha, so that what lies under transparent texels does not bleed. It never quite vanishes,
/// for the sake of opaque materials whose pictures happen to have alpha.
constexpr float kLeastAlpha = 1e-4F;

Vec4 straight(const Vec4& mean, Content content) {
  return {content == Content::color ? mean.xyz / max(mean.w, kLeastAlpha / 2) : mean.xyz, mean.w};
}

Vec4 bilinear(const Image& image, const MipChain& texture, const Vec2& uv, const Vec2& sharpness) {
  return Quad(image, texture, uv, sharpness).blend([&](auto address) __attribute__((always_inline)) {
    const Vec4 texel = gather_records(address);
    if (!image.has_alpha()) return Vec4{texel.xyz, 1.F};
    return texture.content == Content::color ? premultiplied({texel.xyz, max(texel.w, kLeastAlpha)}) : texel;
  });
}

Vec4 bilinear(const Bitmap& bitmap, const MipChain& texture, const Vec2& uv, const Vec2& sharpness) {
  const bool color = texture.content == Content::color;
  return Quad(bitmap, texture, uv, sharpness).blend([&](auto address) __attribute__((always_inline)) {
    const Vec4 stored = load_four_values<std::uint8_t>(address) * (1.F / 255);
    const auto decoded = [&](const auto& value) { return color ? linear_from_srgb(value) : value; };
    const Vec3 rgb = bitmap.channels < 3 ? Vec3(decoded(stored.xyz.x)) : decoded(stored.xyz);
    if (!bitmap.has_alpha()) return Vec4{rgb, 1.F};
    const Float alpha = bitmap.channels == 2 ? stored.xyz.y : stored.w;
    return color ? premultiplied({rgb, max(alpha, kLeastAlpha)}) : Vec4{rgb, alpha};
  });
}

template <class Visit>
HWY_INLINE auto visit_level(const MipChain& texture, int level, Visit visit) {
  const Picture& picture = *texture.levels[level];
  const auto* bitmap = std::get_if<Bitmap>(&picture);
  return bitmap != nullptr ? visit(*bitmap) : visit(*std::get_if<Image>(&picture));
}

/// An ellipse as a row of round taps along its long axis.
struct Taps {
  Float count;
  Vec2 step;    ///< In texels.
  Float width;  ///< In texels.
};

/// No tap is narrower than `least_width`.
Taps taps_for(Float uu, Float skew, Float vv, float least_width) {
  const Float mean = (uu + vv) * 0.5F, gap = sqrt(square((uu - vv) * 0.5F) + square(skew));
  const Float length = sqrt(mean + gap);
  const Float width = max(sqrt(max(mean - gap, least_width * least_width)), length * (1 / kMostTaps));
  // A tap's tent is wider than its texel, so taps may stand a little apart.
  const Float count = clamp(ceil(length / width * 0.8F), 1.F, kMostTaps);
  if (all(count == 1.F)) return {count, {0.F, 0.F}, width};

  const Mask wide = uu > vv;
  const Vec2 axis{select(wide, mean + gap - vv, skew), select(wide, skew, mean + gap - uu)};
  const Float line = sqrt(max(square(length) - square(width), 0.F));
  return {count, axis * (line / max(count * sqrt(square(axis.x) + square(axis.y)), 1e-20F)), width};
}

}  // namespace

TexturePoint TexturePoint::transformed(const glm::mat3x2& transform) const {
  const glm::vec2 to_u(transform[0].x, transform[1].x), to_v(transform[0].y, transform[1].y);
  const auto product = [&](glm::vec2 a, glm::vec2 b) {
    return mul_add(uu, a.x * b.x, mul_add(uv_skew, a.x * b.y + a.y * b.x, vv * (a.y * b.y)));
  };
  return {transform_uv(transform, uv), product(to_u, to_u), product(to_u, to_v), product(to_v, to_v)};
}

Vec4 sample(const MipChain& texture, const TexturePoint& point, Mask active) {
  const glm::vec2 size = visit_level(texture, 0, [](const auto& top) { return glm::vec2(top.width, top.height); });
  const glm::vec2 texels = size * texture.repeats;
  const Float uu = point.uu * (texels.x * texels.x), vv = point.vv * (texels.y * texels.y);
  if (!texture.crisp && !any(active & (uu + vv > 1.F))) {
    const auto one_tap = [&](const auto& top) {
      return bilinear(top, texture, point.uv * texture.repeats, {1.F, 1.F});
    };
    return straight(visit_level(texture, 0, one_tap), texture.content);
  }
  const Taps taps = taps_for(uu, point.uv_skew * (texels.x * texels.y), vv, texture.crisp ? kCrispTap : 1.F);
  const Vec2 step{taps.step.x * (1 / size.x), taps.step.y * (1 / size.y)};
  const Vec2 start = point.uv * texture.repeats - step * ((taps.count - 1.F) * 0.5F);
  // Each tap takes what is left of the ellipse once the row of taps has taken its share.
  const auto sharpness_of = [&](Float extent, Float along) {
    return texture.crisp ? 1.F / clamp(sqrt(extent - square(along) * (square(taps.count) - 1.F)), 1e-6F, 1.F) : 1.F;
  };
  const Vec2 sharpness{sharpness_of(uu, taps.step.x), sharpness_of(vv, taps.step.y)};

  const auto last = static_cast<float>(texture.levels.size() - 1);
  const Float exact_detail = clamp(rough_log2(taps.width), 0.F, last);
  // Two levels are mixed only over the middle half of the way between them, which saves a third of the taps.
  const Float detail = floor(exact_detail) + saturate(2.F * (exact_detail - floor(exact_detail)) - 0.5F);
  const auto finest = static_cast<int>(min_of_lanes(select(active, detail, last)));
  const auto coarsest = static_cast<int>(max_of_lanes(select(active, ceil(detail), 0.F)));
  Vec4 sum{Vec3(0.F), 0.F};
  for (int level = finest; level <= coarsest; ++level) {
    const Float weight = saturate(1.F - abs(detail - static_cast<float>(level))) / taps.count;
    const Float count = select(active & (weight > 0.F), taps.count, 0.F);
    visit_level(texture, level, [&](const auto& pixels) {
      for (Float tap = 0.F; any(tap < count); tap += 1.F) {
        sum = mul_add(bilinear(pixels, texture, start + step * tap, sharpness), select(tap < count, weight, 0.F), sum);
      }
    });
  }
  return straight(sum, texture.content);
}

Float sample_channel(const MipChain& texture, const Vec2& uv, int channel) {
  return visit_level(texture, 0, [&]<class Channel>(const Pixels<Channel>& pixels) -> Float {
    if (!pixels.place_of(channel)) return 1.F;
    const int stored = *pixels.place_of(channel);
    const Float value = Quad(pixels, texture, uv * texture.repeats, {1e6F, 1e6F}).blend([&](auto address) {
      if constexpr (std::is_integral_v<Channel>) {
        return to_float(Int::generate([&](int lane) { return address(lane)[stored]; }));
      } else {
        return Float::generate([&](int lane) { return address(lane)[stored]; });
      }
    });
    return value / kFullScale<Channel>;
  });
}

}  // namespace specula::SPECULA_ISA
