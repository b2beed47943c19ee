#pragma once

#include <optional>

#include "cubemap/surroundings.h"

namespace specula {

template <class Channel>
struct TexelGrid {
  std::array<const Channel*, kCubeFaces> faces{};  ///< A panorama has only the first.
  int width = 0, height = 0;
};

/// Surroundings as simd/sample.h reads them. They may be moved, but must outlive this.
struct Sampler {
  explicit Sampler(const Surroundings& surroundings);

  std::variant<TexelGrid<std::uint8_t>, TexelGrid<std::uint16_t>, TexelGrid<float>> grid;
  /// A panorama's light straight up and straight down: the means of its first and last rows.
  std::optional<std::array<glm::vec3, 2>> poles;
};

}  // namespace specula
