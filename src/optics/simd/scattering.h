// What light does at a surface. Every vector has unit length, and `normal` faces against `incoming`.
#pragma once

#include "base/simd/functions.h"
#include "base/simd/vectors.h"

namespace specula::SPECULA_ISA {

inline Vec3 reflect(const Vec3& incoming, const Vec3& normal) {
  return mul_add(normal, -2.F * dot(incoming, normal), incoming);
}

struct Refraction {
  Vec3 direction;  ///< The reflection, where nothing gets through.
  Mask crossed;
};

/// `ratio` is the index on the incoming side over the index on the far side.
inline Refraction refract(const Vec3& incoming, const Vec3& normal, Float ratio) {
  const Float cosine = -dot(incoming, normal);
  const Float far_cosine_squared = 1.F - square(ratio) * (1.F - square(cosine));
  const Mask crossed = far_cosine_squared >= 0.F;
  const Vec3 bent = mul_add(normal, ratio * cosine - sqrt(max(far_cosine_squared, 0.F)), incoming * ratio);
  return {select(crossed, bent, reflect(incoming, normal)), crossed};
}

/// The share that a surface of this index reflects head-on.
constexpr float head_on_reflectance(float ior) { return (ior - 1) * (ior - 1) / ((ior + 1) * (ior + 1)); }

/// How far Schlick's reflectance has gone from its head-on value to its grazing one.
inline Float schlick_weight(Float cosine) {
  const Float grazing = saturate(1.F - cosine);
  return square(square(grazing)) * grazing;
}

inline Float schlick(Float head_on, Float cosine) { return saturate(mix(head_on, 1.F, schlick_weight(cosine))); }

/// GGX's distribution of facet normals, where `alpha` is the square of the perceptual roughness.
inline Float ggx_distribution(Float n_dot_h, Float alpha) {
  const Float cosine_squared = min(square(n_dot_h), 1.F);
  return square(alpha / mul_add(cosine_squared, square(alpha), 1.F - cosine_squared)) * (1 / kPi);
}

/// Smith's height-correlated masking and shadowing, over 4 (n.l)(n.v).
inline Float ggx_visibility(Float n_dot_l, Float n_dot_v, Float alpha) {
  const auto stretched = [&](Float cosine) { return sqrt(mix(square(cosine), 1.F, square(alpha))); };
  return 0.5F / max(mul_add(n_dot_l, stretched(n_dot_v), n_dot_v * stretched(n_dot_l)), 1e-12F);
}

/// The facet normal, about +Z, that a point of the unit disc stands for. Even points give facets in GGX's proportions.
inline Vec3 ggx_facet(const Vec2& disc, Float alpha) {
  return normalize({disc.x * alpha, disc.y * alpha, sqrt(max(1.F - square(disc.x) - square(disc.y), 0.F))});
}

/// Two unit vectors at right angles to `axis` and to each other.
struct Basis {
  Vec3 x, y, z;

  explicit Basis(const Vec3& axis) : z(axis) {
    // The one direction where the basis jumps is straight down, which is seldom seen or lit from.
    const Float sign = select(axis.y > -0.999F, Float(1.F), -1.F);
    const Float scale = -1.F / (sign + axis.y), skew = axis.x * axis.z * scale;
    x = {mul_add(sign * square(axis.x), scale, 1.F), -sign * axis.x, sign * skew};
    y = {skew, -axis.z, mul_add(square(axis.z), scale, sign)};
  }

  Vec3 to_world(const Vec3& local) const { return mul_add(x, local.x, mul_add(y, local.y, z * local.z)); }
};

}  // namespace specula::SPECULA_ISA
