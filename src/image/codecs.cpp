#include "image/codecs.h"

#include "base/input_file.h"
#include "image/formats/formats.h"

namespace specula {
namespace {

Picture decode_by_signature(FileBytes file) {
  const std::string_view text = as_text(file);
  if (text.empty()) throw Error("the picture is empty");
  if (text.starts_with("\x89PNG")) return decode_png(file);
  if (text.starts_with("\xff\xd8\xff")) return decode_jpeg(file);
  if (text.starts_with("#?")) return decode_hdr(file);
  if (text.starts_with("v/1\x01")) return decode_exr(file);
  return decode_tga_or_bmp(file);
}

}  // namespace

Picture decode_picture(std::span<const std::uint8_t> bytes, const Location& where) {
  limits::kPictureBytes.enforce(bytes.size(), where);
  try {
    return decode_by_signature(bytes);
  } catch (const Error& cause) {
    throw Error(where, cause.what());
  }
}

Picture read_picture(const std::filesystem::path& file, LoadLog& log) {
  return decode_picture(InputFile(file, limits::kPictureBytes, log).read_all(), {file.string()});
}

std::optional<PictureFormat> format_of(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  if (extension == ".png") return PictureFormat::png;
  if (extension == ".jpg" || extension == ".jpeg") return PictureFormat::jpeg;
  if (extension == ".hdr") return PictureFormat::hdr;
  if (extension == ".exr") return PictureFormat::exr;
  return std::nullopt;
}

Bytes encode_picture(const Picture& picture, PictureFormat format) {
  if (stores_light(format)) return (format == PictureFormat::hdr ? encode_hdr : encode_exr)(std::get<Image>(picture));
  return (format == PictureFormat::png ? encode_png : encode_jpeg)(std::get<Bitmap>(picture));
}

}  // namespace specula
