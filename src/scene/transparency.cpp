#include "scene/transparency.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#include <functional>

namespace specula {
namespace {

template <class Channel>
AlphaMode transparency_in(const Pixels<Channel>& pixels, int channel) {
  if (!pixels.place_of(channel)) return AlphaMode::opaque;
  const int offset = *pixels.place_of(channel);
  const auto faint = static_cast<Channel>(0.1 * kFullScale<Channel>),
             solid = static_cast<Channel>(0.9 * kFullScale<Channel>);
  using Rows = tbb::blocked_range<int>;
  // The texels that are not solid, and those of them that are not clear either.
  const glm::uvec2 counts = tbb::parallel_reduce(
      Rows(0, pixels.height, 64), glm::uvec2(0),
      [&](const Rows& rows, glm::uvec2 sum) {
        for (const Channel* texel = pixels.at(0, rows.begin()); texel != pixels.at(0, rows.end());
             texel += pixels.channels) {
          sum += glm::uvec2(texel[offset] < solid, texel[offset] < solid && texel[offset] > faint);
        }
        return sum;
      },
      std::plus<>());
  if (counts.x == 0) return AlphaMode::opaque;
  return counts.y > 0.25 * pixels.width * pixels.height ? AlphaMode::blend : AlphaMode::mask;
}

}  // namespace

AlphaMode transparency_of(const Picture& picture, int channel) {
  return std::visit([&](const auto& pixels) { return transparency_in(pixels, channel); }, picture);
}

}  // namespace specula
