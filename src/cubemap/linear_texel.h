#pragma once

#include <glm/glm.hpp>

#include <limits>
#include <vector>

#include "image/color.h"

namespace specula {

/// Gives the light of an RGB texel of any depth.
template <class Channel>
class LinearTexel {
 public:
  glm::vec3 operator()(const Channel* texel) const { return {table_[texel[0]], table_[texel[1]], table_[texel[2]]}; }

 private:
  static const float* shared_table() {
    static const std::vector<float> table = [] {
      constexpr int kWhite = std::numeric_limits<Channel>::max();
      std::vector<float> values(kWhite + 1);
      for (int value = 0; value <= kWhite; ++value)
        values[value] = linear_from_srgb(static_cast<float>(value) / kWhite);
      return values;
    }();
    return table.data();
  }

  const float* table_ = shared_table();
};

template <>
class LinearTexel<float> {
 public:
  glm::vec3 operator()(const float* texel) const { return {texel[0], texel[1], texel[2]}; }
};

}  // namespace specula
