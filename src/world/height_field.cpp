#include "world/height_field.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "image/color.h"

namespace specula {
namespace {

constexpr float kRelief = 0.05F;

template <class Channel>
bool has_no_color(const Pixels<Channel>& pixels) {
  // JPEG's rounding tints a grey picture a little.
  const float tolerance = 0.02F * kFullScale<Channel>;
  for (std::size_t at = 0; pixels.channels >= 3 && at < pixels.values.size(); at += pixels.channels) {
    const auto [least, most] = std::minmax({pixels.values[at], pixels.values[at + 1], pixels.values[at + 2]});
    if (most - least > tolerance) return false;
  }
  return true;
}

/// The texels on either side of one, and how many texels apart they are.
struct Neighbours {
  int before, after;
  float apart;
};

Neighbours neighbours_of(int at, int size, Wrap wrap) {
  if (wrap == Wrap::repeat) return {(at == 0 ? size : at) - 1, at + 1 == size ? 0 : at + 1, 2};
  const int before = std::max(at - 1, 0), after = std::min(at + 1, size - 1);
  return {before, after, static_cast<float>(std::max(after - before, 1))};
}

}  // namespace

bool is_grey(const Picture& picture) {
  return std::visit([](const auto& pixels) { return has_no_color(pixels); }, picture);
}

Image normals_of_heights(const Picture& heights, const std::array<Wrap, 2>& wrap) {
  const Image height = to_linear(heights, Content::data);
  Image normals(height.width, height.height, 3);
  tbb::parallel_for(0, height.height, [&](int y) {
    const Neighbours rows = neighbours_of(y, height.height, wrap[1]);
    for (int x = 0; x < height.width; ++x) {
      const Neighbours columns = neighbours_of(x, height.width, wrap[0]);
      const float along_u = (*height.at(columns.after, y) - *height.at(columns.before, y)) / columns.apart;
      const float along_v = (*height.at(x, rows.before) - *height.at(x, rows.after)) / rows.apart;
      float* normal = normals.at(x, y);
      normal[0] = 0.5F - 0.5F * kRelief * along_u * height.width;
      normal[1] = 0.5F - 0.5F * kRelief * along_v * height.height;
      normal[2] = 1;
    }
  });
  return normals;
}

}  // namespace specula
