#include "base/simd/functions.h"
#include "cubemap/kernels.h"
#include "cubemap/simd/face_direction.h"
#include "cubemap/simd/sample.h"
#include "image/simd/pixels.h"

namespace specula {
namespace SPECULA_ISA {
namespace {

/// A point of the target, a right and b down, both from -1 to 1.
struct TargetPoint {
  Vec3 direction;
  Float solid_angle;  ///< Of the area round it, but for a constant.
};

TargetPoint panorama_point(Float a, Float b) {
  const Float longitude = a * kPi, latitude = b * (-kPi / 2), radius = cos(latitude);
  return {{cos(longitude) * radius, sin(latitude), sin(longitude) * radius}, radius};
}

TargetPoint face_point(int face, Float a, Float b) {
  const Vec3 direction = face_direction(kFaces[face], a, b);
  return {direction, 1.F / (dot(direction, direction) * length(direction))};
}

Vec3 mean_light(const Resampling& resampling, std::optional<int> face, Float x, float y, glm::vec2 size) {
  const float step = 1.F / resampling.samples;
  Vec4 sum{Vec3(0.F), 0.F};
  for (int row = 0; row < resampling.samples; ++row) {
    // A million samples in one sum would lose their last digits.
    Vec4 row_sum{Vec3(0.F), 0.F};
    for (int column = 0; column < resampling.samples; ++column) {
      const glm::vec2 in_cell =
          resampling.staggered ? glm::vec2(row + 0.5F, resampling.samples - column - 0.5F) * step : glm::vec2(0.5F);
      const Float a = mul_add(x + (column + in_cell.x) * step, 2 / size.x, -1.F);
      const Float b = (y + (row + in_cell.y) * step) * 2 / size.y - 1;
      const TargetPoint point = face ? face_point(*face, a, b) : panorama_point(a, b);
      const Vec3 light = sample(resampling.source, point.direction * Vec3(resampling.signs));
      if (resampling.samples == 1) return light;
      row_sum = mul_add({light, 1.F}, point.solid_angle, row_sum);
    }
    sum = mul_add(row_sum, step, sum);
  }
  return sum.xyz / sum.w;
}

}  // namespace
}  // namespace SPECULA_ISA

template <>
void resample_row<kIsa>(const Resampling& resampling, std::optional<int> face, int y, Image& target) {
  using namespace SPECULA_ISA;
  for (int x = 0; x < target.width; x += kLanes) {
    const Float columns = to_float(min(Int::iota() + x, target.width - 1));
    const Vec3 light = mean_light(resampling, face, columns, y, {target.width, target.height});
    store_linear({light, 1.F}, Content::color, x, y, target);
  }
}

}  // namespace specula
