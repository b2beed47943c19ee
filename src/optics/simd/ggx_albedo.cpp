#include "optics/simd/ggx_albedo.h"

#include "optics/disc_points.h"
#include "optics/simd/scattering.h"

namespace specula::SPECULA_ISA {
namespace {

constexpr int kSide = 24, kFacets = 256;

/// Rows by roughness and columns by the square root of n.v, each from 0 to 1.
struct Table {
  std::array<glm::vec2, kSide * kSide + 1> values{};

  Table() {
    const std::vector<glm::vec2> disc = disc_points(kFacets);
    for (int row = 0; row < kSide; ++row) {
      for (int column = 0; column < kSide; column += kLanes) {
        const Float n_dot_v = max(square((Float::iota() + static_cast<float>(column)) / (kSide - 1.F)), 1e-4F);
        const GgxAlbedo albedo = integrate(n_dot_v, square(row / (kSide - 1.F)), disc);
        for (int lane = 0; lane < std::min(kLanes, kSide - column); ++lane) {
          values[row * kSide + column + lane] = {albedo.head_on[lane], albedo.grazing[lane]};
        }
      }
    }
  }

  /// Over the facets that the viewer sees (Heitz, "Sampling the GGX Distribution of Visible Normals").
  static GgxAlbedo integrate(Float n_dot_v, Float alpha, const std::vector<glm::vec2>& disc) {
    const Vec3 view{sqrt(1.F - square(n_dot_v)), 0.F, n_dot_v};
    const Vec3 axis = normalize({view.x * alpha, 0.F, view.z}), along{-axis.z, 0.F, axis.x};
    const Float seen = 0.5F * (1.F + axis.z);
    const Float unmasked = 2.F * n_dot_v / (n_dot_v + sqrt(mix(square(n_dot_v), 1.F, square(alpha))));
    GgxAlbedo sum{0.F, 0.F};
    for (const glm::vec2& point : disc) {
      const Float y = mix(std::sqrt(1 - point.x * point.x), point.y, seen);
      const Vec3 round = mul_add(along, y, axis * sqrt(max(1 - point.x * point.x - square(y), 0.F)));
      const Vec3 facet = normalize({round.x * alpha, point.x * alpha, max(round.z, 1e-6F)});
      const Float n_dot_l = max(reflect(-view, facet).z, 0.F);
      const Float escaped = 4.F * n_dot_l * n_dot_v * ggx_visibility(n_dot_l, n_dot_v, alpha) / unmasked;
      const Float grazing = escaped * schlick_weight(dot(view, facet));
      sum = {sum.head_on + escaped - grazing, sum.grazing + grazing};
    }
    return {sum.head_on * (1.F / kFacets), sum.grazing * (1.F / kFacets)};
  }
};

}  // namespace

GgxAlbedo ggx_albedo(Float n_dot_v, Float roughness) {
  static const Table table;
  constexpr float kLast = kSide - 1.001F;
  const Float column = sqrt(saturate(n_dot_v)) * kLast, row = saturate(roughness) * kLast;
  const PerLane<std::int32_t> index = (to_int(row) * kSide + to_int(column)).values();
  const auto two_columns = [&](int offset) {
    return gather_records([&](int lane) { return &table.values[index[lane] + offset].x; });
  };
  const Vec4 pair = mix(two_columns(0), two_columns(kSide), row - floor(row));
  const Float across = column - floor(column);
  return {mix(pair.xyz.x, pair.xyz.z, across), mix(pair.xyz.y, pair.w, across)};
}

}  // namespace specula::SPECULA_ISA
