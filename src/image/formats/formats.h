// The codec of each format. A decoder throws an Error with the cause alone, and decode_picture adds the place.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/error.h"
#include "image/picture.h"

namespace specula {

using FileBytes = std::span<const std::uint8_t>;

Picture decode_png(FileBytes file);
Bitmap decode_jpeg(FileBytes file);
Image decode_hdr(FileBytes file);
Image decode_exr(FileBytes file);
Bitmap decode_tga_or_bmp(FileBytes file);

Bytes encode_png(const Bitmap& bitmap);
Bytes encode_jpeg(const Bitmap& bitmap);
Bytes encode_hdr(const Image& image);
Bytes encode_exr(const Image& image);

Error cut_short();
Error corrupt(std::string_view detail);

/// Refuses a header's size, before anything is allocated, if it is past the limits or past `most_pixels`: the most
/// that a file of this format and length could hold.
void check_picture_size(std::int64_t width, std::int64_t height, std::uint64_t most_pixels = UINT64_MAX);

/// The pieces of a file that were made side by side, in one buffer.
Bytes joined(std::span<const Bytes> pieces);

}  // namespace specula
