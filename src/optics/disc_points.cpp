#include "optics/disc_points.h"

#include <cmath>
#include <numbers>

namespace specula {

std::vector<glm::vec2> disc_points(int count) {
  constexpr double kGoldenAngle = 2 * std::numbers::pi * (2 - std::numbers::phi);
  std::vector<glm::vec2> points(count);
  for (int index = 0; index < count; ++index) {
    const double angle = index * kGoldenAngle;
    points[index] = std::sqrt((index + 0.5) / count) * glm::dvec2(std::cos(angle), std::sin(angle));
  }
  return points;
}

}  // namespace specula
