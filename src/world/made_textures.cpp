#include "world/made_textures.h"

#include <tbb/parallel_for.h>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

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

glm::vec2 gradient_at(glm::uvec2 corner, std::uint32_t seed) {
  static const auto gradients = [] {
    std::array<glm::vec2, 64> table{};
    for (std::size_t index = 0; index < table.size(); ++index) {
      const float angle = glm::two_pi<float>() * (index + 0.5F) / table.size();
      table[index] = {std::cos(angle), std::sin(angle)};
    }
    return table;
  }();
  return gradients[scramble(corner.x + scramble(corner.y + seed)) % gradients.size()];
}

/// Adds `weight` times gradient noise, from about -0.7 to 0.7, to row `y` of a square of `period` cells that tiles.
void add_noise(std::span<float> row, int y, std::uint32_t period, std::uint32_t seed, float weight) {
  const auto size = static_cast<int>(row.size());
  const auto place_of = [=](int texel) { return (texel + 0.5F) / size * period; };
  const auto eased = [](float t) { return t * t * t * (t * (t * 6 - 15) + 10); };
  for (int first = 0, end = 0; first < size; first = end) {
    const glm::uvec2 cell(place_of(first), place_of(y));
    end = std::clamp(static_cast<int>(std::ceil((cell.x + 1.0) * size / period - 0.5)), first + 1, size);
    const auto corner = [&](unsigned right, unsigned up) {
      return gradient_at((cell + glm::uvec2(right, up)) % period, seed);
    };
    const glm::vec2 a = corner(0, 0), b = corner(1, 0), c = corner(0, 1), d = corner(1, 1);
    const float v = place_of(y) - cell.y;
    for (int x = first; x < end; ++x) {
      const float u = place_of(x) - cell.x;
      row[x] += weight * glm::mix(glm::mix(a.x * u + a.y * v, b.x * (u - 1) + b.y * v, eased(u)),
                                  glm::mix(c.x * u + c.y * (v - 1), d.x * (u - 1) + d.y * (v - 1), eased(u)), eased(v));
    }
  }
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
  Image image(noise.size, noise.size, 3);
  tbb::parallel_for(0, noise.size, [&](int y) {
    std::vector<float> sums(noise.size);
    float total = 0, weight = 1;
    auto period = static_cast<std::uint32_t>(noise.frequency);
    // Octaves finer than the texels would only alias.
    for (int octave = 0; octave < noise.octaves && (octave == 0 || std::cmp_less_equal(period, noise.size)); ++octave) {
      add_noise(sums, y, period, scramble(scramble(noise.seed) + octave), weight);
      total += weight;
      weight /= 2;
      period *= 2;
    }
    for (int x = 0; x < noise.size; ++x) {
      const float share = glm::clamp(0.5F + glm::one_over_root_two<float>() * sums[x] / total, 0.F, 1.F);
      const glm::vec3 color = glm::mix(noise.colors[0], noise.colors[1], share);
      std::copy_n(glm::value_ptr(color), 3, image.at(x, noise.size - 1 - y));
    }
  });
  return image;
}

}  // namespace specula
