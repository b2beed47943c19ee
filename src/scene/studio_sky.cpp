#include "scene/studio_sky.h"

#include <tbb/parallel_for.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <array>

namespace specula {
namespace {

constexpr int kSide = 64;

struct SoftBox {
  glm::vec3 forward, right, up;
  glm::vec3 light;
};

/// `half_size` is measured at a distance of 1.
SoftBox soft_box(const glm::vec3& towards, glm::vec2 half_size, const glm::vec3& light) {
  const glm::vec3 forward = glm::normalize(towards), right = glm::normalize(glm::cross(forward, glm::vec3(0, 1, 0)));
  return {forward, right / half_size.x, glm::cross(right, forward) / half_size.y, light};
}

glm::vec3 light_from(const glm::vec3& direction) {
  static const std::array<SoftBox, 4> boxes{
      soft_box({-0.55F, 0.7F, 0.75F}, {0.34F, 0.28F}, {6.4F, 6.2F, 5.8F}),
      soft_box({1, 0.2F, 0.35F}, {0.25F, 0.45F}, {1.F, 1.1F, 1.25F}),
      soft_box({0.35F, 0.5F, -1}, {0.45F, 0.16F}, {3.6F, 3.7F, 3.9F}),
      soft_box({0, 1, -0.15F}, {0.5F, 0.2F}, {1.6F, 1.6F, 1.6F}),
  };
  glm::vec3 light(glm::mix(0.24F, 0.36F, glm::smoothstep(-0.25F, 0.2F, direction.y)));
  for (const SoftBox& box : boxes) {
    const float depth = glm::dot(direction, box.forward);
    if (depth <= 0) continue;
    const glm::vec2 aside = glm::abs(glm::vec2(glm::dot(direction, box.right), glm::dot(direction, box.up))) / depth;
    const glm::vec2 inside = 1.F - glm::smoothstep(0.8F, 1.2F, aside);
    light += box.light * (inside.x * inside.y);
  }
  return light;
}

}  // namespace

Cubemap studio_sky() {
  Cubemap sky;
  tbb::parallel_for(0, kCubeFaces, [&](int index) {
    Image image(kSide, kSide, 3);
    for (int y = 0; y < kSide; ++y) {
      for (int x = 0; x < kSide; ++x) {
        const glm::vec3 light = light_from(glm::normalize(kFaces[index].direction_at({x + 0.5F, y + 0.5F}, kSide)));
        std::copy_n(glm::value_ptr(light), 3, image.at(x, y));
      }
    }
    sky.faces[index] = std::move(image);
  });
  return sky;
}

}  // namespace specula
