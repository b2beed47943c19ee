#include "prefilter_error/reference.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

namespace specula {

using std::numbers::pi;

glm::dvec3 texel_direction(int face, int x, int y, int size, Axes axes) {
  const double a = (2 * x + 1.0) / size - 1, b = (2 * y + 1.0) / size - 1;
  const std::array<glm::dvec3, kCubeFaces> directions{
      {{1, -b, -a}, {-1, -b, a}, {a, 1, b}, {a, -1, -b}, {a, -b, 1}, {-a, -b, -1}}};
  return glm::normalize(directions[face]) * glm::dvec3(axis_signs(axes));
}

glm::dvec3 reference_prefilter(const Image& panorama, const glm::dvec3& normal, double alpha) {
  std::vector<double> level_cosines(panorama.width);
  for (int x = 0; x < panorama.width; ++x) {
    const double longitude = ((x + 0.5) / panorama.width - 0.5) * 2 * pi;
    level_cosines[x] = normal.x * std::cos(longitude) + normal.z * std::sin(longitude);
  }
  glm::dvec3 light{0};
  double total = 0;
  for (int y = 0; y < panorama.height; ++y) {
    const double from_top = (y + 0.5) / panorama.height * pi, radius = std::sin(from_top), up = std::cos(from_top);
    for (int x = 0; x < panorama.width; ++x) {
      const double n_l = level_cosines[x] * radius + normal.y * up;
      if (n_l <= 0) continue;
      const double n_h_squared = (1 + n_l) / 2, root = n_h_squared * (alpha * alpha - 1) + 1;
      const double weight = alpha * alpha / (pi * root * root) * n_l * radius;
      const float* texel = panorama.at(x, y);
      light += glm::dvec3(texel[0], texel[1], texel[2]) * weight;
      total += weight;
    }
  }
  return light / total;
}

RelativeError prefilter_error(const Image& panorama, const Cubemap& level, Axes axes, double alpha, int samples) {
  const int size = level.size(), side = std::min(samples, size), count = kCubeFaces * side * side;
  std::vector<double> errors(std::size_t{3} * count);
  tbb::parallel_for(0, count, [&](int index) {
    const int face = index / (side * side);
    const glm::ivec2 at = glm::ivec2(index % side, index / side % side) * (size - 1) / std::max(side - 1, 1);
    const glm::dvec3 expected = reference_prefilter(panorama, texel_direction(face, at.x, at.y, size, axes), alpha);
    const float* found = std::get<Image>(level.faces[face]).at(at.x, at.y);
    for (int channel = 0; channel < 3; ++channel) {
      errors[3 * index + channel] = std::abs(found[channel] - expected[channel]) / std::max(expected[channel], 1e-12);
    }
  });
  return {std::accumulate(errors.begin(), errors.end(), 0.0) / errors.size(), std::ranges::max(errors)};
}

}  // namespace specula
