#pragma once

#include <glm/glm.hpp>

#include <cstdint>

#include "image/picture.h"

namespace specula {

/// The least and the most that one channel of a picture filters to, in each cell of a coarse grid. Away from a
/// cut-out's edge, that settles its test with one read.
struct ChannelRanges {
  /// The channel is red (0), green, blue or alpha (3). Cells on the border allow for any wrap.
  ChannelRanges(const Picture& picture, int channel);

  glm::ivec2 size{1};
  /// Rows from the top. The low byte is the least and the high byte the most, in 255ths. A most of 255 is no bound.
  Buffer<std::uint16_t> cells;
};

}  // namespace specula
