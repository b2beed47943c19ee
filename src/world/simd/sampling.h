// Filtering textures. Any value, NaN too, is safe in a lane whose result is not wanted.
#pragma once

#include "base/simd/vectors.h"
#include "world/textures.h"

namespace specula::SPECULA_ISA {

/// A place in a texture, and the ellipse round it that one shading sample stands for.
struct TexturePoint {
  Vec2 uv;
  /// The ellipse, as J J^T for the matrix J that takes a circle of diameter 1 to it. Zero is a point.
  Float uu = 0.F, uv_skew = 0.F, vv = 0.F;

  TexturePoint transformed(const glm::mat3x2& transform) const;
};

/// The texture's mean over the ellipse, in linear values, with straight alpha.
Vec4 sample(const MipChain& texture, const TexturePoint& point, Mask active);

/// A coordinate brought between 0 and 1.
HWY_INLINE Float wrapped(Float coordinate, Wrap wrap) {
  if (wrap == Wrap::repeat) coordinate -= floor(coordinate);
  if (wrap == Wrap::mirror) coordinate = 1.F - abs(coordinate - 2.F * floor(coordinate * 0.5F) - 1.F);
  return saturate(coordinate);
}

/// One channel of a picture's stored values, at full size and with no sRGB decoding: all that a cut-out's test needs.
Float sample_channel(const MipChain& texture, const Vec2& uv, int channel);

/// The least and the most that sample_channel can give, for a channel that the texture has ranges of.
HWY_INLINE Vec2 channel_range(const MipChain& texture, const Vec2& uv, int channel) {
  const ChannelRanges& ranges = *texture.ranges[channel];
  const auto cell = [&](Float coordinate, int axis) {
    return min(to_int(wrapped(coordinate, texture.wrap[axis]) * static_cast<float>(ranges.size[axis])),
               ranges.size[axis] - 1);
  };
  const PerLane<std::int32_t> at =
      (cell(1.F - uv.y * texture.repeats, 1) * ranges.size.x + cell(uv.x * texture.repeats, 0)).values();
  const Int both = Int::generate([&](int lane) { return ranges.cells[at[lane]]; });
  return Vec2{to_float(both & 255), select(both < 0xFF00, to_float(both >> 8), 1e9F)} * (1.F / 255);
}

inline Float channel_of(const Vec4& texel, int channel) {
  return std::array{texel.xyz.x, texel.xyz.y, texel.xyz.z, texel.w}[channel];
}

inline Vec2 transform_uv(const glm::mat3x2& m, const Vec2& uv) {
  return {mul_add(uv.x, m[0].x, mul_add(uv.y, m[1].x, m[2].x)), mul_add(uv.x, m[0].y, mul_add(uv.y, m[1].y, m[2].y))};
}

}  // namespace specula::SPECULA_ISA
