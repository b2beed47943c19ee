#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>

#include "base/load_log.h"
#include "image/picture.h"

namespace specula {

/// Decodes PNG, JPEG, HDR, EXR, TGA or BMP, known by its content and not its name. HDR and EXR give an Image of finite
/// values that are not negative. A corrupt, cut or oversized picture is an Error at `where`.
Picture decode_picture(std::span<const std::uint8_t> bytes, const Location& where);

Picture read_picture(const std::filesystem::path& file, LoadLog& log);

enum class PictureFormat { png, jpeg, hdr, exr };

/// The format that a file's extension asks for.
std::optional<PictureFormat> format_of(const std::filesystem::path& file);

/// Whether the format stores linear light, and so takes an Image and not a Bitmap.
constexpr bool stores_light(PictureFormat format) {
  return format == PictureFormat::hdr || format == PictureFormat::exr;
}

/// A whole file, the same for every thread count. The picture has 3 channels, or 4 for PNG and EXR.
Bytes encode_picture(const Picture& picture, PictureFormat format);

}  // namespace specula
