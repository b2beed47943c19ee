#include "cli/output_format.h"

#include <unistd.h>

#include <algorithm>

#include "base/output_target.h"
#include "image/color.h"

namespace specula {
namespace {

Image without_alpha(const Image& image) {
  Image opaque(image.width, image.height, 3);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) std::copy_n(image.at(x, y), 3, opaque.at(x, y));
  }
  return opaque;
}

}  // namespace

PictureFormat output_format(const std::filesystem::path& file) {
  if (const std::optional<PictureFormat> format = format_of(file)) return *format;
  if (file == kStandardOutput && isatty(STDOUT_FILENO) != 0) {
    throw Error("standard output is a terminal, which is no place for a PNG: redirect it, or give -o a file's name");
  }
  if (examine_output(file).is_stream) return PictureFormat::png;
  throw Error({file.string()}, "the name must end in .png, .jpg, .hdr or .exr, which chooses the format");
}

Bytes encode_as(Picture picture, PictureFormat format) {
  Image image = std::holds_alternative<Image>(picture) ? std::get<Image>(std::move(picture)) : to_linear(picture);
  if (image.has_alpha() && !stores_alpha(format)) image = without_alpha(image);
  if (stores_light(format)) return encode_picture(std::move(image), format);
  return encode_picture(to_display(image), format);
}

}  // namespace specula
