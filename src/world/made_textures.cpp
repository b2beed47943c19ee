#include "world/made_textures.h"

#include <tbb/parallel_for.h>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace specula {
namespace {

/// `color_at` takes a texel's whole coordinates, from the bottom-left.
template <class Color>
Image paint(int size, Color color_at) {
  Image image(size, size, 3);
  tbb::parallel_for(0, size, [&](int y) {
    for (int x = 0; x < size; ++x) {
      const glm::vec3 color = color_at(glm::ivec2(x, y));
      std::copy_n(glm::value_ptr(color), 3, image.at(x, size - 1 - y));
    }
  });
  return image;
}

std::uint32_t scramble(std::uint32_t value) {
  value = (value ^ (value >> 16U)) * 0x7FEB352DU;
  value = (value ^ (value >> 15U)) * 0x846CA68BU;
  return value ^ (value >> 16U);
}

/// Gradient noise, from about -0.7 to 0.7, that repeats every `period` cells.
float tiling_noise(glm::vec2 uv, std::uint32_t period, std::uint32_t seed) {
  static const auto gradients = [] {
    std::array<glm::vec2, 64> table{};
    for (std::size_t index = 0; index < table.size(); ++index) {
      const float angle = glm::two_pi<float>() * (index + 0.5F) / table.size();
      table[index] = {std::cos(angle), std::sin(angle)};
    }
    return table;
  }();
  const glm::vec2 point = uv * static_cast<float>(period);
  const glm::uvec2 cell(point);
  const glm::vec2 inside = point - glm::vec2(cell);
  const auto from_corner = [&](glm::uvec2 corner) {
    const glm::uvec2 wrapped = glm::mix(cell + corner, glm::uvec2(0), glm::equal(cell + corner, glm::uvec2(period)));
    const std::uint32_t hash = scramble(wrapped.x + scramble(wrapped.y + seed));
    return glm::dot(gradients[hash % gradients.size()], inside - glm::vec2(corner));
  };
  const glm::vec2 ease = inside * inside * inside * (inside * (inside * 6.F - 15.F) + 10.F);
  return glm::mix(glm::mix(from_corner({0, 0}), from_corner({1, 0}), ease.x),
                  glm::mix(from_corner({0, 1}), from_corner({1, 1}), ease.x), ease.y);
}

}  // namespace

Image make_checker(const CheckerTexture& checker, int texels) {
  return paint(checker.count * texels,
               [&](glm::ivec2 texel) { return checker.colors[(texel.x / texels + texel.y / texels) % 2]; });
}

Image make_circles(const CirclesTexture& circles) {
  const auto size = static_cast<float>(circles.size);
  return paint(circles.size, [&](glm::ivec2 texel) {
    glm::vec3 color = circles.background;
    for (int disc = 0; disc < 9; ++disc) {
      const glm::vec2 centre = size / 4 * glm::vec2(glm::ivec2(disc / 3, disc % 3) + 1);
      const float outside = glm::distance(glm::vec2(texel), centre) - size / 10;
      const float clear = outside <= 0 ? 0 : glm::smoothstep(0.F, 1.F, outside / circles.blur);
      color = glm::mix(color, circles.color, (1 - clear) * (1 - clear));
    }
    return color;
  });
}

Image make_noise(const NoiseTexture& noise) {
  return paint(noise.size, [&](glm::ivec2 texel) {
    const glm::vec2 uv = (glm::vec2(texel) + 0.5F) / static_cast<float>(noise.size);
    float sum = 0, total = 0, weight = 1;
    auto period = static_cast<std::uint32_t>(noise.frequency);
    // Octaves finer than the texels would only alias.
    for (int octave = 0; octave < noise.octaves && (octave == 0 || std::cmp_less_equal(period, noise.size)); ++octave) {
      sum += weight * tiling_noise(uv, period, scramble(scramble(noise.seed) + octave));
      total += weight;
      weight /= 2;
      period *= 2;
    }
    const float share = glm::clamp(0.5F + glm::one_over_root_two<float>() * sum / total, 0.F, 1.F);
    return glm::mix(noise.colors[0], noise.colors[1], share);
  });
}

}  // namespace specula
