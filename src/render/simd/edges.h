// Triangle set-up in homogeneous coordinates, which needs no clipping, even across the plane of the eye.
//
// With corners a, b, c as (x w, y w, w), the point (X, Y, 1) is a mix of the three with weights in proportion to
// (b x c, c x a, a x b) . (X, Y, 1). It lies inside the triangle, and before the eye, where all three have the sign of
// a . (b x c). The products of floats are exact in doubles, so two triangles get the same equation, negated, for the
// edge that they share, and no sample falls between them.
#pragma once

#include <glm/glm.hpp>

#include <array>

#include "optics/simd/rays.h"

namespace specula::SPECULA_ISA {

struct Edges {
  /// Each is positive inside, and is the weight of the corner across from it, at some scale.
  std::array<glm::dvec3, 3> lines;
  /// Negative where the corners run anticlockwise on the picture, and zero where the triangle is seen edge-on.
  double volume;

  Edges(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c)
      : lines{glm::cross(b, c), glm::cross(c, a), glm::cross(a, b)}, volume(glm::dot(a, lines[0])) {
    for (glm::dvec3& line : lines) line *= std::copysign(1.0, volume);
  }

  /// False only if no point of the rectangle is inside.
  bool may_touch(const glm::dvec2& low, const glm::dvec2& high) const {
    const auto reaches = [&](const glm::dvec3& line) {
      return line.x * (line.x > 0 ? high.x : low.x) + line.y * (line.y > 0 ? high.y : low.y) + line.z >= 0;
    };
    return reaches(lines[0]) && reaches(lines[1]) && reaches(lines[2]);
  }
};

/// The rectangle on the picture round some points.
struct Extent {
  /// More than rounding can move a corner.
  static constexpr float kSlack = 1.F / 64;
  static constexpr float kEndless = 1e9F;

  Vec2 low{kEndless, kEndless}, high{-kEndless, -kEndless};
  Float least_depth = 1e38F, most_depth = -1e38F;
  Mask behind = Mask::nowhere();  ///< Some point is not before the eye, so the rectangle has no end.

  HWY_INLINE void add(const Projected& point) {
    const Vec2 pixel = point.pixel();
    behind |= ~(point.w > 0.F);
    low = {min(low.x, pixel.x), min(low.y, pixel.y)};
    high = {max(high.x, pixel.x), max(high.y, pixel.y)};
    least_depth = min(least_depth, point.depth);
    most_depth = max(most_depth, point.depth);
  }

  /// Adds the slack, cuts the rectangle down to the one from `first` to `end`, and says where anything is left of it
  /// past the near plane.
  HWY_INLINE Mask clip(glm::vec2 first, glm::vec2 end, float near) {
    low = {select(behind, first.x, max(low.x - kSlack, first.x)),
           select(behind, first.y, max(low.y - kSlack, first.y))};
    high = {select(behind, end.x, min(high.x + kSlack, end.x)), select(behind, end.y, min(high.y + kSlack, end.y))};
    return (low.x < high.x) & (low.y < high.y) & (most_depth > near);
  }
};

/// The three corners of a triangle in each lane, on the picture.
class ProjectedTriangles {
 public:
  /// `origin` is the pixel to measure from.
  HWY_INLINE ProjectedTriangles(const glm::mat4& pixel_from_mesh, const std::array<Vec3, 3>& positions,
                                glm::vec2 origin) {
    for (int corner = 0; corner < 3; ++corner) {
      Projected point = project(pixel_from_mesh, positions[corner]);
      point.x = mul_add(point.w, -origin.x, point.x);
      point.y = mul_add(point.w, -origin.y, point.y);
      extent.add(point);
      corners_[corner] = {point.x.values(), point.y.values(), point.w.values(), point.depth.values()};
    }
  }

  HWY_INLINE Edges edges(int lane) const { return {point(0, lane), point(1, lane), point(2, lane)}; }
  glm::dvec3 depths(int lane) const { return {corners_[0][3][lane], corners_[1][3][lane], corners_[2][3][lane]}; }

  Extent extent;

 private:
  glm::dvec3 point(int corner, int lane) const {
    return {corners_[corner][0][lane], corners_[corner][1][lane], corners_[corner][2][lane]};
  }

  std::array<std::array<PerLane<float>, 4>, 3> corners_;
};

}  // namespace specula::SPECULA_ISA
