#include "image/mips.h"

#include "image/row_kernels.h"
#include "image/rows.h"

namespace specula {

Picture half_size(const Picture& picture, Content content) {
  const int width = std::max(1, width_of(picture) / 2), height = std::max(1, height_of(picture) / 2);
  const auto blank = [&]<class Channel>(const Pixels<Channel>& pixels) -> Picture {
    return Pixels<Channel>(width, height, pixels.channels);
  };
  Picture half = std::visit(blank, picture);
  const auto shrink = SPECULA_DISPATCH(half_size_row);
  for_each_row(width, height, [&](int y) { shrink(picture, content, y, half); });
  return half;
}

}  // namespace specula
