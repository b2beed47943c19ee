// Points, directions and colours with one value per lane.
#pragma once

#include <glm/glm.hpp>

#include "base/simd/lanes.h"

namespace specula::SPECULA_ISA {

struct Vec2 {
  Float x, y;
};

inline Vec2 operator+(const Vec2& a, const Vec2& b) { return {a.x + b.x, a.y + b.y}; }
inline Vec2 operator-(const Vec2& a, const Vec2& b) { return {a.x - b.x, a.y - b.y}; }
inline Vec2 operator*(const Vec2& a, Float k) { return {a.x * k, a.y * k}; }

struct Vec3 {
  Float x, y, z;

  Vec3() = default;
  Vec3(Float first, Float second, Float third) : x(first), y(second), z(third) {}
  Vec3(const glm::vec3& v) : x(v.x), y(v.y), z(v.z) {}
  explicit Vec3(Float each) : x(each), y(each), z(each) {}

  glm::vec3 operator[](int lane) const { return {x[lane], y[lane], z[lane]}; }
};

inline Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(const Vec3& a, const Vec3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline Vec3 operator*(const Vec3& a, Float k) { return {a.x * k, a.y * k, a.z * k}; }
inline Vec3 operator/(const Vec3& a, Float k) { return a * (1.F / k); }
inline Vec3 operator-(const Vec3& a) { return {-a.x, -a.y, -a.z}; }
inline Vec3& operator+=(Vec3& a, const Vec3& b) { return a = a + b; }

/// a * k + b
inline Vec3 mul_add(const Vec3& a, Float k, const Vec3& b) {
  return {mul_add(a.x, k, b.x), mul_add(a.y, k, b.y), mul_add(a.z, k, b.z)};
}
inline Vec3 mix(const Vec3& a, const Vec3& b, Float k) { return mul_add(b - a, k, a); }
inline Vec3 select(Mask mask, const Vec3& yes, const Vec3& no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}
inline Vec3 min(const Vec3& a, const Vec3& b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
inline Vec3 max(const Vec3& a, const Vec3& b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }
inline Vec3 abs(const Vec3& a) { return {abs(a.x), abs(a.y), abs(a.z)}; }
inline Float max_component(const Vec3& a) { return max(a.x, max(a.y, a.z)); }

inline Float dot(const Vec3& a, const Vec3& b) { return mul_add(a.x, b.x, mul_add(a.y, b.y, a.z * b.z)); }
inline Vec3 cross(const Vec3& a, const Vec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline Float length(const Vec3& a) { return sqrt(dot(a, a)); }
/// A zero vector stays zero.
inline Vec3 normalize(const Vec3& a) { return a / max(length(a), 1e-30F); }

inline Vec3 transform_vector(const glm::mat3& m, const Vec3& v) {
  return mul_add(m[0], v.x, mul_add(m[1], v.y, Vec3(m[2]) * v.z));
}
inline Vec3 transform_point(const glm::mat4x3& m, const Vec3& p) {
  return mul_add(m[0], p.x, mul_add(m[1], p.y, mul_add(m[2], p.z, m[3])));
}

/// A colour and its alpha, or any four numbers.
struct Vec4 {
  Vec3 xyz;
  Float w;
};

inline Vec4 mul_add(const Vec4& a, Float k, const Vec4& b) { return {mul_add(a.xyz, k, b.xyz), mul_add(a.w, k, b.w)}; }
inline Vec4 operator*(const Vec4& a, Float k) { return {a.xyz * k, a.w * k}; }
inline Vec4 mix(const Vec4& a, const Vec4& b, Float k) { return {mix(a.xyz, b.xyz, k), mix(a.w, b.w, k)}; }
inline Vec4 select(Mask mask, const Vec4& yes, const Vec4& no) {
  return {select(mask, yes.xyz, no.xyz), select(mask, yes.w, no.w)};
}

/// Four floats in a row from `address_of(lane)` in each lane. A Buffer of shorter records has the slack for it.
template <class Address>
HWY_INLINE Vec4 gather_records(Address address_of) {
  const FloatTag tag;
  const auto row = [&](int lane) __attribute__((always_inline)) {
    return load_pieces<4>(
        tag, [&](int four) __attribute__((always_inline)) { return address_of(4 * four + lane); });
  };
  const auto row0 = row(0), row1 = row(1), row2 = row(2), row3 = row(3);
  const auto even_xy = hn::InterleaveLower(tag, row0, row2), odd_xy = hn::InterleaveLower(tag, row1, row3);
  const auto even_zw = hn::InterleaveUpper(tag, row0, row2), odd_zw = hn::InterleaveUpper(tag, row1, row3);
  return {{hn::InterleaveLower(tag, even_xy, odd_xy), hn::InterleaveUpper(tag, even_xy, odd_xy),
           hn::InterleaveLower(tag, even_zw, odd_zw)},
          hn::InterleaveUpper(tag, even_zw, odd_zw)};
}

}  // namespace specula::SPECULA_ISA
