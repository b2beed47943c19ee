// Triangle set-up in homogeneous coordinates, which needs no clipping, even across the plane of the eye.
//
// With corners a, b, c as (x w, y w, w), the point (X, Y, 1) is a mix of the three with weights in proportion to
// (b x c, c x a, a x b) . (X, Y, 1). It lies inside the triangle, and before the eye, where all three have the sign of
// a . (b x c). Two triangles get the same equation, negated, for the edge that they share, so no sample falls between.
#pragma once

#include <array>

#include "optics/simd/rays.h"

namespace specula::SPECULA_ISA {

using ProjectedTriangles = std::array<Projected, 3>;

/// `origin` is the pixel to measure from.
HWY_INLINE ProjectedTriangles project(const glm::mat4& pixel_from_mesh, const std::array<Vec3, 3>& corners,
                                      glm::vec2 origin) {
  const auto place = [&](const Vec3& corner) __attribute__((always_inline))->Projected {
    const Projected point = project(pixel_from_mesh, corner);
    return {mul_add(point.w, -origin.x, point.x), mul_add(point.w, -origin.y, point.y), point.w, point.depth};
  };
  return {place(corners[0]), place(corners[1]), place(corners[2])};
}

/// The value at a point of the picture of the line (x, y, z) . (X, Y, 1).
HWY_INLINE Float line_at(const Vec3& line, const Vec2& point) {
  return mul_add(line.x, point.x, mul_add(line.y, point.y, line.z));
}

/// The equations of one triangle in each lane.
struct Edges {
  /// Each is positive inside, and is the weight of the corner across from it, at some scale.
  std::array<Vec3, 3> sides;
  Vec3 nearness;
  /// Negative where the corners run anticlockwise on the picture, and zero where the triangle is seen edge-on.
  Float winding;

  HWY_INLINE static Edges of(const ProjectedTriangles& corners, bool parallel) {
    const auto& [a, b, c] = corners;
    const Vec3 first{a.x, a.y, a.depth};
    const Vec3 normal = cross(Vec3(b.x, b.y, b.depth) - first, Vec3(c.x, c.y, c.depth) - first);
    const Float offset = dot(normal, first);
    const Float winding = parallel ? normal.z : offset, sign = copy_sign(1.F, winding);
    // An eye that is on the plane, but for rounding, would see the triangle fill half of the picture.
    const Vec3 reach = max(abs(first), max(abs(Vec3(b.x, b.y, b.depth)), abs(Vec3(c.x, c.y, c.depth))));
    const Mask edge_on = parallel ? Mask::nowhere() : abs(offset) < 3e-7F * dot(abs(normal), reach);
    return {{side(b, c) * sign, side(c, a) * sign, side(a, b) * sign},
            Vec3(normal.x, normal.y, parallel ? -offset : normal.z) / winding,
            select(edge_on, 0.F, winding)};
  }

  /// One lane's triangle in every lane.
  HWY_INLINE Edges only(int lane) const {
    return {{sides[0][lane], sides[1][lane], sides[2][lane]}, nearness[lane], 0.F};
  }

  HWY_INLINE Vec3 weights_at(const Vec2& point) const {
    return {line_at(sides[0], point), line_at(sides[1], point), line_at(sides[2], point)};
  }
  HWY_INLINE static Mask is_inside(const Vec3& weights) { return min(weights.x, min(weights.y, weights.z)) >= 0.F; }

  /// Where no one side has all of a rectangle outside it. A negative size asks where all of it is inside instead.
  HWY_INLINE Mask reaches(const Vec2& centre, glm::vec2 half_size) const {
    const auto gain = [&](const Vec3& line) { return mul_add(abs(line.x), half_size.x, abs(line.y) * half_size.y); };
    return is_inside(weights_at(centre) + Vec3(gain(sides[0]), gain(sides[1]), gain(sides[2])));
  }

 private:
  /// from x to. Taking the difference first keeps a short edge precise, and starting from the smaller end a long one.
  /// Swapping the ends changes nothing but the sign.
  HWY_INLINE static Vec3 side(const Projected& from, const Projected& to) {
    const Vec3 a{from.x, from.y, from.w}, b{to.x, to.y, to.w};
    const Float a_size = abs(a.x) + abs(a.y) + abs(a.z), b_size = abs(b.x) + abs(b.y) + abs(b.z);
    const Vec3 twice_the_start = select(b_size < a_size, b, a) + select(a_size < b_size, a, b);
    return cross(twice_the_start, b - a);
  }
};

}  // namespace specula::SPECULA_ISA
