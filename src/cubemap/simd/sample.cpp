#include "cubemap/simd/sample.h"

#include "base/simd/functions.h"
#include "image/simd/pixels.h"

namespace specula::SPECULA_ISA {
namespace {

/// Two neighbouring columns or rows, and the second one's share.
struct Span {
  Int first, second;
  Float share;
};

/// `position` counts texels from the picture's edge.
HWY_INLINE Span clamped_span(Float position, int count) {
  const Float from_first = clamp(position - 0.5F, 0.F, count - 1.F);
  const Int first = to_int(from_first);
  return {first, min(first + 1, count - 1), from_first - to_float(first)};
}

HWY_INLINE Span wrapped_span(Float position, int count) {
  const Float from_last = clamp(position + 0.5F, 0.F, count + 0.5F);
  const Int second = to_int(from_last);
  return {select(second == 0, count - 1, second - 1), select(second == count, 0, second), from_last - to_float(second)};
}

template <class Channel>
HWY_INLINE Vec3 bilinear(const PerLane<const Channel*>& pictures, int width, const Span& columns, const Span& rows) {
  const auto texel = [&](Int row_start, Int column) {
    const PerLane<std::int32_t> offsets = ((row_start + column) * 3).values();
    const Vec3 stored = load_four_values<Channel>([&](int lane) { return pictures[lane] + offsets[lane]; }).xyz;
    if constexpr (std::is_integral_v<Channel>) return linear_from_srgb(stored * (1 / kFullScale<Channel>));
    return stored;
  };
  const auto row = [&](Int y) {
    return mix(texel(y * width, columns.first), texel(y * width, columns.second), columns.share);
  };
  return mix(row(rows.first), row(rows.second), rows.share);
}

/// Where a direction meets a face's plane.
struct FacePoint {
  Int face;
  Float a, b;
};

/// The face is across x or y where those masks say so, else across z. This is the inverse of kFaces.
HWY_INLINE FacePoint project(const Vec3& direction, Mask on_x, Mask on_y) {
  const Float depth = select(on_x, direction.x, select(on_y, direction.y, direction.z));
  const Float scale = 1.F / depth;
  return {select(on_x, Int(0), select(on_y, Int(2), Int(4))) + select(depth < 0.F, Int(1), Int(0)),
          select(on_x, -direction.z, direction.x) * select(on_y, abs(scale), scale),
          select(on_y, direction.z * scale, -direction.y * abs(scale))};
}

template <class Channel>
Vec3 sample_face(const TexelGrid<Channel>& grid, const FacePoint& point) {
  const PerLane<std::int32_t> faces = point.face.values();
  PerLane<const Channel*> pictures;
  for (int lane = 0; lane < kLanes; ++lane) pictures[lane] = grid.faces[faces[lane]];
  const Float half = grid.width / 2.F;
  return bilinear(pictures, grid.width, clamped_span(mul_add(point.a, half, half), grid.width),
                  clamped_span(mul_add(point.b, half, half), grid.width));
}

/// In a face's outer half texel, the next face fades in, until at the edge they count alike. At a corner three do.
template <class Channel>
Vec3 sample_cube(const TexelGrid<Channel>& grid, const Vec3& direction) {
  const Vec3 size = abs(direction);
  const Mask on_x = size.x >= max(size.y, size.z), on_y = ~on_x & (size.y >= size.z);
  const FacePoint point = project(direction, on_x, on_y);
  Vec3 light = sample_face(grid, point);
  Float total = 1.F;
  const auto fade_in = [&](Float coordinate, Mask next_on_x, Mask next_on_y) {
    const Float nearness = saturate(mul_add(abs(coordinate) - 1.F, static_cast<float>(grid.width), 1.F));
    if (!any(nearness > 0.F)) return;
    const Float weight = nearness / (2.F - nearness);
    total += weight;
    light = mix(light, sample_face(grid, project(direction, next_on_x, next_on_y)), weight / total);
  };
  fade_in(point.a, ~on_x, Mask::nowhere());
  fade_in(point.b, Mask::nowhere(), ~on_y);
  return light;
}

/// In the half texel round a pole, the light fades to the pole's own, so that every meridian ends alike.
template <class Channel>
Vec3 sample_panorama(const TexelGrid<Channel>& grid, const std::array<glm::vec3, 2>& poles, const Vec3& direction) {
  const Float x = mul_add(atan2(direction.z, direction.x), grid.width / (2 * kPi), grid.width / 2.F);
  const Float y = atan2(sqrt(square(direction.x) + square(direction.z)), direction.y) * (grid.height / kPi);
  PerLane<const Channel*> pictures;
  pictures.fill(grid.faces[0]);
  const Vec3 light = bilinear(pictures, grid.width, wrapped_span(x, grid.width), clamped_span(y, grid.height));
  const Float nearness = saturate(mul_add(min(y, static_cast<float>(grid.height) - y), -2.F, 1.F));
  return any(nearness > 0.F) ? mix(light, select(direction.y > 0.F, Vec3(poles[0]), Vec3(poles[1])), nearness) : light;
}

}  // namespace

Vec3 sample(const Sampler& sampler, const Vec3& direction) {
  return std::visit(
      [&](const auto& grid) {
        return sampler.poles ? sample_panorama(grid, *sampler.poles, direction) : sample_cube(grid, direction);
      },
      sampler.grid);
}

}  // namespace specula::SPECULA_ISA
