// Reading a mesh's triangles into lanes.
#pragma once

#include <array>

#include "base/simd/vectors.h"
#include "scene/mesh.h"

namespace specula::SPECULA_ISA {

/// One triangle of a mesh in each lane. Every lane must name a real one.
class Triangles {
 public:
  Triangles(const Mesh& mesh, Int index) : mesh_(mesh), index_(index.values()), same_(all(index == index_[0])) {}

  /// The `count` triangles from `first` on. Lanes past them repeat the last.
  static Triangles run(const Mesh& mesh, std::uint32_t first, std::uint32_t count) {
    return {mesh, min(Int::iota(), static_cast<int>(count) - 1) + static_cast<int>(first)};
  }

  HWY_INLINE std::array<Vec3, 3> positions() const {
    const std::array<Vec4, 3> corners = fetch(mesh_.positions.data(), mesh_.triangles.data());
    return {corners[0].xyz, corners[1].xyz, corners[2].xyz};
  }

  /// The attribute at the three corners. Components that it lacks hold rubbish.
  template <class Value>
  HWY_INLINE std::array<Vec4, 3> corners(const Attribute<Value>& attribute) const {
    return fetch(attribute.values.data(), mesh_.corners_of(attribute));
  }

 private:
  template <class Value>
  HWY_INLINE std::array<Vec4, 3> fetch(const Value* values, const glm::uvec3* indices) const {
    const auto corner = [&](int which) __attribute__((always_inline))->Vec4 {
      const auto address = [&](int lane) { return &values[indices[index_[lane]][which]].x; };
      if (!same_) return gather_records(address);
      const float* value = address(0);
      return {{value[0], value[1], value[2]}, value[3]};
    };
    return {corner(0), corner(1), corner(2)};
  }

  const Mesh& mesh_;
  PerLane<std::int32_t> index_;
  bool same_;
};

/// A point of a triangle, as the weights of its second and third corners.
using Barycentric = Vec2;

inline Vec3 interpolate(const Vec3& a, const Vec3& b, const Vec3& c, const Barycentric& at) {
  return mul_add(b - a, at.x, mul_add(c - a, at.y, a));
}

inline Vec4 interpolate(const std::array<Vec4, 3>& corners, const Barycentric& at) {
  const auto& [a, b, c] = corners;
  return {interpolate(a.xyz, b.xyz, c.xyz, at), mul_add(b.w - a.w, at.x, mul_add(c.w - a.w, at.y, a.w))};
}

}  // namespace specula::SPECULA_ISA
