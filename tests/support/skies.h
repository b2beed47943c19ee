// Skies whose light is known on paper.
#pragma once

#include <cmath>
#include <numbers>

#include "cubemap/surroundings.h"

namespace specula {

/// Each channel grows along one axis, so no turn or mirror leaves it as it was.
inline glm::dvec3 ramp_light(const glm::dvec3& direction) { return 0.5 + direction * glm::dvec3(0.4, 0.3, 0.2); }

inline glm::dvec3 panorama_direction(double u, double v) {
  const double longitude = (u - 0.5) * 2 * std::numbers::pi, from_top = v * std::numbers::pi;
  return {std::cos(longitude) * std::sin(from_top), std::cos(from_top), std::sin(longitude) * std::sin(from_top)};
}

template <class Light>
Image panorama_of(int width, Light light_from) {
  Image image(width, width / 2, 3);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < width; ++x) {
      const glm::dvec3 light = light_from(panorama_direction((x + 0.5) / width, (y + 0.5) / image.height));
      for (int channel = 0; channel < 3; ++channel) image.at(x, y)[channel] = static_cast<float>(light[channel]);
    }
  }
  return image;
}

/// Each texel holds its own place: (column, row, 40 * face).
inline Cubemap numbered_cubemap(int size) {
  Cubemap cubemap;
  for (int face = 0; face < kCubeFaces; ++face) {
    Bitmap bitmap(size, size, 3);
    for (int texel = 0; texel < size * size; ++texel) {
      std::uint8_t* values = bitmap.at(texel % size, texel / size);
      values[0] = texel % size;
      values[1] = texel / size;
      values[2] = 40 * face;
    }
    cubemap.faces[face] = std::move(bitmap);
  }
  return cubemap;
}

inline glm::dvec3 texel_of(const Picture& picture, int x, int y) {
  return std::visit([&](const auto& p) { return glm::dvec3(p.at(x, y)[0], p.at(x, y)[1], p.at(x, y)[2]); }, picture);
}

/// The largest difference in any channel.
inline double gap(const glm::dvec3& a, const glm::dvec3& b) {
  const glm::dvec3 each = glm::abs(a - b);
  return std::isnan(each.x + each.y + each.z) ? INFINITY : std::max(each.x, std::max(each.y, each.z));
}

}  // namespace specula
