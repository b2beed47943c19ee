#pragma once

#include <glm/glm.hpp>

#include <limits>

namespace specula {

/// An axis-aligned box, empty until something is added.
template <class Real>
struct Box {
  using Point = glm::vec<3, Real>;
  Point low{std::numeric_limits<Real>::max()};
  Point high{std::numeric_limits<Real>::lowest()};

  bool empty() const { return low.x > high.x; }
  Point size() const { return high - low; }
  Point centre() const { return (low + high) / Real{2}; }
  Real longest_side() const { return glm::max(size().x, glm::max(size().y, size().z)); }
  /// Bits 0, 1 and 2 of `index` choose the high side in x, y and z.
  Point corner(int index) const { return glm::mix(low, high, glm::bvec3(index & 1, index & 2, index & 4)); }

  void add(const Point& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  void add(const Box& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }

  /// The box round this one's corners after `transform`.
  Box<double> transformed(const glm::dmat4& transform) const {
    Box<double> result;
    for (int index = 0; index < 8 && !empty(); ++index) {
      result.add(glm::dvec3(transform * glm::dvec4(corner(index), 1)));
    }
    return result;
  }
};

using Bounds = Box<double>;

}  // namespace specula
