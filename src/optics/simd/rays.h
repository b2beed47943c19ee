#pragma once

#include "base/simd/vectors.h"
#include "optics/view.h"

namespace specula::SPECULA_ISA {

/// A packet of rays. Each stands for a cone, whose width where it lands says how much to filter.
struct Rays {
  Vec3 origin;
  Vec3 direction;  ///< Of unit length.
  Float width;     ///< At the origin.
  Float spread;    ///< The width gained with each unit of distance.

  Vec3 at(Float distance) const { return mul_add(direction, distance, origin); }
  Float width_at(Float distance) const { return mul_add(spread, distance, width); }
};

/// A view in the single precision that its rays are made in.
class RaySource {
 public:
  explicit RaySource(const View& view) : eye_(view.eye), forward_(-view.back), parallel_(view.parallel.has_value()) {
    const glm::dvec2 pixel = (view.high - view.low) / glm::dvec2(view.size);
    column_step_ = view.right * pixel.x;
    row_step_ = view.up * -pixel.y;
    top_left_ = view.right * view.low.x + view.up * view.high.y - (parallel_ ? glm::dvec3(0) : view.back);
    direction_ = glm::normalize(view.parallel.value_or(-view.back));
    pixel_size_ = static_cast<float>(glm::min(pixel.x, pixel.y));
  }

  bool parallel() const { return parallel_; }

  /// The rays through points of the picture, with cones `footprint` pixels wide.
  Rays through(const Vec2& pixel, float footprint) const {
    const Vec3 point = mul_add(column_step_, pixel.x, mul_add(row_step_, pixel.y, top_left_));
    if (parallel_) return {point + eye_, direction_, pixel_size_ * footprint, 0.F};
    const Float cosine = 1.F / length(point);
    return {eye_, point * cosine, 0.F, square(cosine) * (pixel_size_ * footprint)};
  }

  /// The depth that a ray gains with each unit of distance.
  Float depth_rate(const Vec3& direction) const { return dot(direction, forward_); }
  Float depth_of(const Vec3& point) const { return dot(point - eye_, forward_); }

  /// The point of the same depth that lies `offset` pixels to the right and up.
  Vec3 shifted(const Vec3& point, const Vec2& offset) const {
    const Vec2 reach = offset * (parallel_ ? 1.F : depth_of(point));
    return mul_add(column_step_, reach.x, mul_add(row_step_, -reach.y, point));
  }

  /// The direction of the ray that passes through a point.
  Vec3 direction_at(const Vec3& point) const { return parallel_ ? Vec3(direction_) : normalize(point - eye_); }

 private:
  glm::vec3 eye_, forward_, column_step_{}, row_step_{}, top_left_{}, direction_{};
  float pixel_size_ = 0;
  bool parallel_;
};

/// Points after View::pixel_from_world.
struct Projected {
  Float x, y, w, depth;

  Vec2 pixel() const { return Vec2{x, y} * (1.F / w); }
};

inline Projected project(const glm::mat4& pixel_from_space, const Vec3& point) {
  const auto row = [&](int index) {
    const glm::mat4& m = pixel_from_space;
    return mul_add(point.x, m[0][index], mul_add(point.y, m[1][index], mul_add(point.z, m[2][index], m[3][index])));
  };
  return {row(0), row(1), row(2), row(3)};
}

}  // namespace specula::SPECULA_ISA
