// DDS: a header, in newer files a second one, and then each face with all of its levels.
#include <algorithm>
#include <map>
#include <optional>

#include "base/input_file.h"
#include "cubemap/containers.h"
#include "cubemap/texels.h"

namespace specula {
namespace {

constexpr std::uint32_t kHasFourCc = 0x4, kIsRgb = 0x40, kAllSixFaces = 0xFE00, kIsCube = 0x4;
constexpr std::uint32_t kDx10 = 0x30315844, kD3dRgbaHalf = 113, kD3dRgbaSingle = 116;

struct PixelFormat {
  std::uint32_t bytes = sizeof(PixelFormat), flags = kHasFourCc, four_cc = kD3dRgbaHalf;
  std::uint32_t bits = 0, red_mask = 0, green_mask = 0, blue_mask = 0, alpha_mask = 0;
};

/// The defaults are those of the files that are written. They have no second header, which fewer programs know.
struct Header {
  std::array<char, 4> magic{'D', 'D', 'S', ' '};
  std::uint32_t bytes = sizeof(Header) - sizeof magic;
  std::uint32_t valid_fields = 0x2100F;  // Caps, height, width, pitch, pixel format and levels.
  std::uint32_t height = 0, width = 0, pitch = 0, depth = 0, levels = 0;
  std::array<std::uint32_t, 11> reserved{};
  PixelFormat format;
  std::uint32_t caps = 0x401008;  // A texture of several surfaces, with mips.
  std::uint32_t faces = kAllSixFaces;
  std::array<std::uint32_t, 3> unused{};
};
static_assert(sizeof(Header) == 128);

struct Dx10Header {
  std::uint32_t dxgi_format, dimension, flags, array_size, alpha_mode;
};

std::optional<TexelFormat> texel_format(const Dx10Header& header) {
  constexpr TexelFormat kRgba{TexelFormat::srgb8, 4}, kBgra{TexelFormat::srgb8, 4, true};
  // By DXGI_FORMAT.
  const std::map<std::uint32_t, TexelFormat> known{{2, {TexelFormat::single, 4}},
                                                   {6, {TexelFormat::single, 3}},
                                                   {10, {TexelFormat::half, 4}},
                                                   {28, kRgba},
                                                   {29, kRgba},
                                                   {87, kBgra},
                                                   {91, kBgra}};
  if (!known.contains(header.dxgi_format)) return {};
  return known.at(header.dxgi_format);
}

std::optional<TexelFormat> texel_format(const PixelFormat& format) {
  if (format.four_cc == kD3dRgbaHalf) return TexelFormat{TexelFormat::half, 4};
  if (format.four_cc == kD3dRgbaSingle) return TexelFormat{TexelFormat::single, 4};
  if ((format.flags & kIsRgb) == 0 || format.green_mask != 0xFF00 || (format.bits != 24 && format.bits != 32))
    return {};
  return TexelFormat{TexelFormat::srgb8, static_cast<int>(format.bits / 8), format.blue_mask == 0xFF};
}

/// The bytes of one face with its mips.
std::uint64_t face_stride(TexelFormat format, int size, std::uint32_t levels) {
  std::uint64_t stride = format.face_bytes(size);
  for (std::uint32_t level = 1; level < levels && size > 1; ++level) stride += format.face_bytes(size /= 2);
  return stride;
}

}  // namespace

bool is_dds(std::span<const std::uint8_t> bytes) { return as_text(bytes).starts_with("DDS "); }

Cubemap decode_dds(std::span<const std::uint8_t> bytes, const Location& where) {
  const auto header = record_at<Header>(bytes, 0, where);
  std::optional<Dx10Header> second;
  if (header.format.four_cc == kDx10) second = record_at<Dx10Header>(bytes, sizeof header, where);
  const bool is_cubemap = second ? (second->flags & kIsCube) != 0 && second->array_size <= 1
                                 : (header.faces & kAllSixFaces) == kAllSixFaces;
  if (!is_cubemap) throw Error(where, "this DDS file is not a single cubemap with all six faces");
  const int size = checked_face_size(header.width, header.height, where);
  const std::optional<TexelFormat> format = second ? texel_format(*second) : texel_format(header.format);
  if (!format) throw Error(where, "only uncompressed DDS files are read: RGB or RGBA of 8 bits, half floats or floats");
  const std::uint64_t stride = face_stride(*format, size, header.levels);
  const std::uint64_t first = sizeof header + (second ? sizeof *second : 0);
  return decode_faces(part_of(bytes, first, kCubeFaces * stride, where), stride, size, *format);
}

Bytes encode_dds(std::span<const Cubemap> levels) {
  Header header;
  header.width = header.height = levels[0].size();
  header.pitch = header.width * TexelFormat().face_bytes(1);
  header.levels = levels.size();
  Bytes file(sizeof header + kCubeFaces * face_stride({}, levels[0].size(), header.levels));
  std::memcpy(file.data(), &header, sizeof header);
  std::uint8_t* out = &file[sizeof header];
  for (int face = 0; face < kCubeFaces; ++face) {
    for (const Cubemap& level : levels) out = encode_face(level.faces[face], out);
  }
  return file;
}

}  // namespace specula
