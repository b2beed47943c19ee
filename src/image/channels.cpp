#include "image/channels.h"

#include "image/rows.h"

namespace specula {
namespace {

template <class Channel>
Picture rgb_of(Pixels<Channel>& pixels) {
  if (pixels.channels == 3) return std::move(pixels);
  Pixels<Channel> rgb(pixels.width, pixels.height, 3);
  const int step = pixels.channels > 3 ? 1 : 0;
  for_each_row(rgb.width, rgb.height, [&](int y) {
    const Channel* from = pixels.at(0, y);
    Channel* to = rgb.at(0, y);
    for (int x = 0; x < rgb.width; ++x, from += pixels.channels, to += 3) {
      for (int channel = 0; channel < 3; ++channel) to[channel] = from[channel * step];
    }
  });
  return rgb;
}

}  // namespace

Picture as_rgb(Picture picture) {
  return std::visit([](auto& pixels) { return rgb_of(pixels); }, picture);
}

}  // namespace specula
