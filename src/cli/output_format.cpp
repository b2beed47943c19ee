#include "cli/output_format.h"

#include <unistd.h>

#include "base/output_target.h"
#include "image/channels.h"
#include "image/color.h"

namespace specula {

PictureFormat output_format(const std::filesystem::path& file) {
  if (const std::optional<PictureFormat> format = format_of(file)) return *format;
  if (file == kStandardOutput && isatty(STDOUT_FILENO) != 0) {
    throw Error("standard output is a terminal, which is no place for a PNG: redirect it, or give -o a file's name");
  }
  if (examine_output(file).is_stream) return PictureFormat::png;
  throw Error({file.string()}, "the name must end in .png, .jpg, .hdr or .exr, which chooses the format");
}

Bytes encode_as(Picture picture, PictureFormat format) {
  const bool ready = std::holds_alternative<Image>(picture) ||
                     (std::holds_alternative<Bitmap>(picture) && channels_of(picture) >= 3 && !stores_light(format));
  if (!ready) picture = to_linear(picture);
  if (!stores_alpha(format)) picture = as_rgb(std::move(picture));
  if (const auto* image = std::get_if<Image>(&picture); image != nullptr && !stores_light(format))
    picture = to_display(*image);
  return encode_picture(picture, format);
}

}  // namespace specula
