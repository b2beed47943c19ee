#include "optics/sample_pattern.h"

#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

namespace specula {
namespace {

/// In sixteenths of a pixel. The pattern of n samples begins at index n - 1.
constexpr std::array<glm::ivec2, 31> kStandard{{
    {8, 8},  {12, 12}, {4, 4},   {6, 2},  {14, 6}, {2, 10}, {10, 14}, {9, 5},   {7, 11}, {13, 9},  {5, 3},
    {3, 13}, {1, 7},   {11, 15}, {15, 1}, {9, 9},  {7, 5},  {5, 10},  {12, 7},  {3, 6},  {10, 13}, {13, 11},
    {11, 3}, {6, 14},  {8, 1},   {4, 2},  {2, 12}, {0, 8},  {15, 4},  {14, 15}, {1, 0},
}};

}  // namespace

std::vector<glm::vec2> sample_pattern(int count) {
  std::vector<glm::vec2> positions(count);
  if (count <= 16 && std::has_single_bit(static_cast<unsigned>(count))) {
    for (int index = 0; index < count; ++index) positions[index] = glm::vec2(kStandard[count - 1 + index]) / 16.F;
    return positions;
  }
  int stride = static_cast<int>(std::lround(count / std::numbers::phi));
  while (std::gcd(stride, count) != 1) ++stride;
  for (int index = 0; index < count; ++index) {
    positions[index] = (glm::vec2(index, index * stride % count) + 0.5F) / static_cast<float>(count);
  }
  return positions;
}

}  // namespace specula
