#include "cubemap/kernels.h"
#include "cubemap/simd/face_direction.h"

namespace specula {
namespace SPECULA_ISA {
namespace {

/// With the view along the normal, the half vector has cos^2 = (1 + n.l) / 2. So GGX times n.l is, but for a constant,
///
///     n.l / ((1 + alpha^2) - (1 - alpha^2) n.l)^2
///
/// Dividing by the same sum over the lights' areas removes the constant, and keeps an even sky even.
Vec3 lobe_mean(std::span<const Patch> lights, float alpha, const Vec3& normal) {
  const Float offset = 1 + alpha * alpha, slope = alpha * alpha - 1;
  Vec3 energy(0.F);
  Float area = 0.F;
  for (const Patch& light : lights) {
    const Float cosine = dot(normal, Vec3(light.direction));
    const Float weight = max(cosine, 0.F) / square(mul_add(cosine, slope, offset));
    energy = mul_add(Vec3(light.energy), weight, energy);
    area = mul_add(light.area, weight, area);
  }
  return energy / area;
}

}  // namespace
}  // namespace SPECULA_ISA

template <>
void gather_lights<kIsa>(std::span<const Patch> lights, float alpha, const FaceTile& tile, Image& target) {
  using namespace SPECULA_ISA;
  const auto coordinate = [&](Float texel) { return mul_add(texel + 0.5F, 2.F / target.width, -1.F); };
  const int texels = tile.size.x * tile.size.y;
  for (int first = 0; first < texels; first += kLanes) {
    const Float index = to_float(min(Int::iota() + first, texels - 1)), width = static_cast<float>(tile.size.x);
    const Float row = floor((index + 0.5F) / width);
    const Float x = index - row * width + static_cast<float>(tile.corner.x),
                y = row + static_cast<float>(tile.corner.y);
    const Vec3 light = lobe_mean(lights, alpha, normalize(face_direction(tile.face, coordinate(x), coordinate(y))));
    for (int lane = 0; lane < kLanes; ++lane) {
      const glm::vec3 color = light[lane];
      std::memcpy(target.at(static_cast<int>(x[lane]), static_cast<int>(y[lane])), &color, sizeof color);
    }
  }
}

}  // namespace specula
