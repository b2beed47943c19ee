#include "world/channel_ranges.h"

#include <algorithm>
#include <cmath>

#include "image/rows.h"

namespace specula {
namespace {

/// The grid stays in the processor's cache.
constexpr int kMostCells = 256;

/// The first and last texel that filtering within a cell reads. They may lie one past the picture's edges.
glm::ivec2 texels_of(int cell, int cells, int texels) {
  return {cell * texels / cells - 1, ((cell + 1) * texels + cells - 1) / cells};
}

template <class Channel>
void fill(ChannelRanges& ranges, const Pixels<Channel>& pixels, int place) {
  for_each_row(pixels.width * (pixels.height / ranges.size.y), ranges.size.y, [&](int row) {
    const glm::ivec2 rows = texels_of(row, ranges.size.y, pixels.height);
    for (int column = 0; column < ranges.size.x; ++column) {
      const glm::ivec2 columns = texels_of(column, ranges.size.x, pixels.width);
      Channel least = std::numeric_limits<Channel>::max(), most = 0;
      const auto wrapped = [](int at, int count) { return at < 0 ? count - 1 : at == count ? 0 : at; };
      for (int y = rows[0]; y <= rows[1]; ++y) {
        for (int x = columns[0]; x <= columns[1]; ++x) {
          const Channel value = pixels.at(wrapped(x, pixels.width), wrapped(y, pixels.height))[place];
          least = std::min(least, value);
          most = std::max(most, value);
        }
      }
      const auto steps = [](Channel value) { return std::clamp(value * (255 / kFullScale<Channel>), 0.F, 255.F); };
      ranges.cells[row * ranges.size.x + column] =
          static_cast<int>(steps(least)) | static_cast<int>(std::ceil(steps(most))) << 8;
    }
  });
}

}  // namespace

ChannelRanges::ChannelRanges(const Picture& picture, int channel) : cells{0xFFFF} {
  std::visit(
      [&](const auto& pixels) {
        const std::optional<int> place = pixels.place_of(channel);
        if (!place) return;
        size = glm::min(glm::ivec2(pixels.width, pixels.height), kMostCells);
        cells.resize(size.x * size.y);
        fill(*this, pixels, *place);
      },
      picture);
}

}  // namespace specula
