// KTX 2.0: a header, an index of the levels, a description of the texels, and the levels, the smallest first.
#include <fmt/core.h>

#include <map>

#include "base/input_file.h"
#include "cubemap/containers.h"
#include "cubemap/texels.h"

namespace specula {
namespace {

constexpr std::string_view kIdentifier = "\xABKTX 20\xBB\r\n\x1A\n";
constexpr std::uint32_t kRgbaHalf = 97;

struct Header {
  std::array<char, kIdentifier.size()> identifier;
  std::uint32_t vk_format, type_size, width, height, depth, layers, faces, levels, supercompression;
  std::uint32_t descriptor_offset, descriptor_bytes, key_values_offset, key_values_bytes;
  std::uint64_t global_data_offset, global_data_bytes;
};
static_assert(sizeof(Header) == 80);

struct LevelEntry {
  std::uint64_t offset, bytes, uncompressed_bytes;
};

/// The Khronos Data Format's basic block for kRgbaHalf.
struct Descriptor {
  struct Sample {
    std::uint16_t bit_offset;
    std::uint8_t last_bit = 15, signed_float_channel;
    std::uint32_t position = 0;
    float lower = -1, upper = 1;
  };
  std::uint32_t total_bytes = sizeof(Descriptor), vendor_and_type = 0;
  std::uint16_t version = 2, block_bytes = sizeof(Descriptor) - sizeof total_bytes;
  std::uint8_t rgb_model = 1, bt709_primaries = 1, linear_transfer = 1, straight_alpha = 0;
  std::uint32_t block_dimensions = 0;
  std::array<std::uint8_t, 8> plane_bytes{8};
  std::array<Sample, 4> samples{{{0, 15, 0xC0}, {16, 15, 0xC1}, {32, 15, 0xC2}, {48, 15, 0xCF}}};
};
static_assert(sizeof(Descriptor) == 92);

/// Its size also brings the levels to the multiple of 8 bytes that they must begin at.
struct WriterKeyValue {
  std::uint32_t bytes = 18;
  std::array<char, 24> text{"KTXwriter\0Specula"};
};

TexelFormat texel_format(const Header& header, const Location& where) {
  constexpr auto kSrgb8 = TexelFormat::srgb8;
  // By VkFormat.
  const std::map<std::uint32_t, TexelFormat> known{{23, {kSrgb8, 3}},
                                                   {29, {kSrgb8, 3}},
                                                   {37, {kSrgb8, 4}},
                                                   {43, {kSrgb8, 4}},
                                                   {44, {kSrgb8, 4, true}},
                                                   {50, {kSrgb8, 4, true}},
                                                   {90, {TexelFormat::half, 3}},
                                                   {kRgbaHalf, {}},
                                                   {106, {TexelFormat::single, 3}},
                                                   {109, {TexelFormat::single, 4}}};
  if (header.supercompression != 0) throw Error(where, "it is supercompressed; only uncompressed KTX2 files are read");
  if (known.contains(header.vk_format)) return known.at(header.vk_format);
  throw Error(where, fmt::format("its VkFormat is {}; only uncompressed RGB and RGBA of 8 bits, half floats or floats "
                                 "are read",
                                 header.vk_format));
}

}  // namespace

bool is_ktx2(std::span<const std::uint8_t> bytes) { return as_text(bytes).starts_with(kIdentifier); }

Cubemap decode_ktx2(std::span<const std::uint8_t> bytes, const Location& where) {
  const auto header = record_at<Header>(bytes, 0, where);
  if (header.faces != kCubeFaces || header.layers > 1) throw Error(where, "this KTX2 file is not a single cubemap");
  const int size = checked_face_size(header.width, header.height, where);
  const TexelFormat format = texel_format(header, where);
  const auto first = record_at<LevelEntry>(bytes, sizeof header, where);
  const std::uint64_t stride = format.face_bytes(size);
  return decode_faces(part_of(bytes, first.offset, kCubeFaces * stride, where), stride, size, format);
}

Bytes encode_ktx2(std::span<const Cubemap> levels) {
  const Descriptor descriptor;
  const WriterKeyValue writer;
  Header header{.vk_format = kRgbaHalf, .type_size = TexelFormat::half, .faces = kCubeFaces};
  kIdentifier.copy(header.identifier.data(), kIdentifier.size());
  header.width = header.height = levels[0].size();
  header.levels = levels.size();
  header.descriptor_offset = sizeof header + levels.size() * sizeof(LevelEntry);
  header.descriptor_bytes = sizeof descriptor;
  header.key_values_offset = header.descriptor_offset + sizeof descriptor;
  header.key_values_bytes = sizeof writer.bytes + (writer.bytes + 3) / 4 * 4;

  std::vector<LevelEntry> index(levels.size());
  std::uint64_t end = header.key_values_offset + sizeof writer;
  for (std::size_t level = levels.size(); level-- > 0;) {
    const std::uint64_t bytes = kCubeFaces * TexelFormat().face_bytes(levels[level].size());
    index[level] = {end, bytes, bytes};
    end += bytes;
  }

  Bytes file(end);
  std::memcpy(file.data(), &header, sizeof header);
  std::memcpy(&file[sizeof header], index.data(), index.size() * sizeof(LevelEntry));
  std::memcpy(&file[header.descriptor_offset], &descriptor, sizeof descriptor);
  std::memcpy(&file[header.key_values_offset], &writer, sizeof writer);
  for (std::size_t level = 0; level < levels.size(); ++level) {
    std::uint8_t* out = &file[index[level].offset];
    for (const Picture& face : levels[level].faces) out = encode_face(face, out);
  }
  return file;
}

}  // namespace specula
