#include "base/simd/functions.h"
#include "cubemap/kernels.h"
#include "cubemap/simd/face_direction.h"
#include "cubemap/simd/sample.h"
#include "image/simd/pixels.h"

namespace specula {
namespace SPECULA_ISA {
namespace {

/// The point is a right and b down, both from -1 to 1.
Vec3 panorama_direction(Float a, Float b) {
  const Float longitude = a * kPi, latitude = b * (-kPi / 2), radius = cos(latitude);
  return {cos(longitude) * radius, sin(latitude), sin(longitude) * radius};
}

Vec3 mean_light(const Resampling& resampling, std::optional<int> face, Float x, float y, glm::vec2 size) {
  const float step = 1.F / resampling.samples;
  Vec3 sum(0.F);
  for (int row = 0; row < resampling.samples; ++row) {
    const Float b = (y + (row + 0.5F) * step) * 2 / size.y - 1;
    Vec3 row_sum(0.F);
    for (int column = 0; column < resampling.samples; ++column) {
      const Float a = mul_add(x + (column + 0.5F) * step, 2 / size.x, -1.F);
      const Vec3 direction = face ? face_direction(kFaces[*face], a, b) : panorama_direction(a, b);
      row_sum += sample(resampling.source, direction * Vec3(resampling.signs));
    }
    sum = mul_add(row_sum, step * step, sum);
  }
  return sum;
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
