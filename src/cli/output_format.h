#pragma once

#include <filesystem>

#include "image/codecs.h"

namespace specula {

/// The format that -o asks for by its extension, or PNG for "-", a device or a pipe. Anything else is an Error.
PictureFormat output_format(const std::filesystem::path& file);

constexpr bool stores_alpha(PictureFormat format) {
  return format == PictureFormat::png || format == PictureFormat::exr;
}

/// A whole file of the picture, at the format's depth, and without alpha where the format has none.
Bytes encode_as(Picture picture, PictureFormat format);

}  // namespace specula
