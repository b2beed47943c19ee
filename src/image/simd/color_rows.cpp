#include "image/row_kernels.h"
#include "image/simd/pixels.h"

namespace specula {

using namespace SPECULA_ISA;

template <>
void linear_row<kIsa>(const Picture& picture, Content content, int y, Image& linear) {
  const auto convert = [&](const auto& pixels) {
    for (int x = 0; x < pixels.width; x += kLanes) {
      store_linear(load_linear(pixels, content, x, y), content, x, y, linear);
    }
  };
  std::visit(convert, picture);
}

template <>
void display_row<kIsa>(const Image& image, const Display& display, int y, Bitmap& shown) {
  for (int x = 0; x < image.width; x += kLanes) {
    store_display(load_stored(image, x, y), display, shown.channels, std::min(kLanes, image.width - x), shown.at(x, y));
  }
}

}  // namespace specula
