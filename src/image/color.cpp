#include "image/color.h"

#include <cmath>

#include "image/row_kernels.h"
#include "image/rows.h"

namespace specula {

float linear_from_srgb(float encoded) {
  return static_cast<float>(encoded > 0.04045F ? std::pow((encoded + 0.055) / 1.055, 2.4) : encoded / 12.92);
}

Image to_linear(const Picture& picture, Content content) {
  Image linear(width_of(picture), height_of(picture), channels_of(picture) % 2 == 0 ? 4 : 3);
  const auto convert = SPECULA_DISPATCH(linear_row);
  for_each_row(linear.width, linear.height, [&](int y) { convert(picture, content, y, linear); });
  return linear;
}

Bitmap to_display(const Image& image, const Display& display) {
  Bitmap shown(image.width, image.height, image.has_alpha() ? 4 : 3);
  const auto convert = SPECULA_DISPATCH(display_row);
  for_each_row(image.width, image.height, [&](int y) { convert(image, display, y, shown); });
  return shown;
}

}  // namespace specula
