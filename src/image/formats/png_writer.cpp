// stb_image_write filters and frames a PNG on one thread. So each strip of rows goes through it as a PNG of its own,
// ISA-L deflating it as one piece of a longer stream, and the strips' IDAT chunks are then put in one file.
#include <isa-l/igzip_lib.h>
#include <tbb/parallel_for.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "image/formats/png_chunks.h"

namespace specula {
namespace {

constexpr std::size_t kStripBytes = 256 << 10;
constexpr std::size_t kHeaderSize = 13, kHeightOffset = 4;
constexpr int kUpFilter = 2;

struct Strip {
  /// All but the first strip begin with the row above them, which the filter reads and the stream leaves out.
  int borrowed_bytes = 0;
  bool last = false;
  int filtered_bytes = 0;
  std::uint32_t adler = 1;
};

/// stb's hook takes no argument of ours.
thread_local Strip* strip_in_hand = nullptr;

/// Gives memory from malloc, or null if there is none.
std::uint8_t* deflate_strip(std::uint8_t* filtered, int size, int* deflated_size, int /*quality*/) {
  Strip& strip = *strip_in_hand;
  thread_local Bytes workspace(ISAL_DEF_LVL1_MEDIUM);
  isal_zstream stream;
  isal_deflate_stateless_init(&stream);
  stream.level = 1;
  stream.level_buf = workspace.data();
  stream.level_buf_size = workspace.size();
  stream.flush = strip.last ? NO_FLUSH : FULL_FLUSH;
  stream.end_of_stream = strip.last ? 1 : 0;
  stream.next_in = filtered + strip.borrowed_bytes;
  stream.avail_in = strip.filtered_bytes = size - strip.borrowed_bytes;
  strip.adler = isal_adler32(1, stream.next_in, stream.avail_in);
  stream.avail_out = compressBound(size) + ISAL_DEF_MAX_HDR_SIZE;
  std::uint8_t* deflated = stream.next_out = static_cast<std::uint8_t*>(std::malloc(stream.avail_out));
  if (deflated == nullptr || isal_deflate_stateless(&stream) != COMP_OK) {
    std::free(deflated);
    return nullptr;
  }
  *deflated_size = static_cast<int>(stream.total_out);
  return deflated;
}

}  // namespace
}  // namespace specula

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS specula::deflate_strip
#define STBIW_CRC32(bytes, size) specula::png_checksum(specula::FileBytes(bytes, size))
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image_write.h>

namespace specula {
namespace {

/// The signature, the header of a strip with the height of the whole, and the start of the zlib stream.
Bytes file_opening(FileBytes strip_file, int height) {
  Bytes opening(strip_file.begin(), strip_file.begin() + kPngSignatureSize);
  std::array<std::uint8_t, kHeaderSize> header{};
  std::copy_n(&strip_file[kPngSignatureSize + 8], header.size(), header.begin());
  store_png_number(height, &header[kHeightOffset]);
  append_png_chunk({"IHDR", header}, opening);
  append_png_chunk({"IDAT", std::array<std::uint8_t, 2>{0x78, 0x01}}, opening);
  return opening;
}

Bytes file_ending(std::span<const Strip> strips) {
  uLong adler = 1;
  for (const Strip& strip : strips) adler = adler32_combine(adler, strip.adler, strip.filtered_bytes);
  std::array<std::uint8_t, 4> trailer{};
  store_png_number(adler, trailer.data());
  Bytes ending;
  append_png_chunk({"IDAT", trailer}, ending);
  append_png_chunk({"IEND", {}}, ending);
  return ending;
}

}  // namespace

Bytes encode_png(const Bitmap& bitmap) {
  [[maybe_unused]] static const int filter = stbi_write_force_png_filter = kUpFilter;
  const int row_bytes = bitmap.width * bitmap.channels;
  const int strip_rows = std::max<int>(16, kStripBytes / row_bytes);
  const int count = (bitmap.height + strip_rows - 1) / strip_rows;
  std::vector<Strip> strips(count);
  std::vector<Bytes> pieces(count + 2);
  tbb::parallel_for(0, count, [&](int index) {
    const int top = std::max(0, index * strip_rows - 1), end = std::min(bitmap.height, (index + 1) * strip_rows);
    strips[index] = {.borrowed_bytes = index == 0 ? 0 : row_bytes + 1, .last = index == count - 1};
    strip_in_hand = &strips[index];
    int size = 0;
    const std::unique_ptr<std::uint8_t, decltype(&std::free)> file(
        stbi_write_png_to_mem(bitmap.at(0, top), 0, bitmap.width, end - top, bitmap.channels, &size), &std::free);
    if (!file) throw std::bad_alloc();
    if (index == 0) pieces.front() = file_opening(FileBytes(file.get(), size), bitmap.height);
    pieces[index + 1].assign(file.get() + kPngSignatureSize + kPngChunkFrameSize + kHeaderSize,
                             file.get() + size - kPngChunkFrameSize);
  });
  pieces.back() = file_ending(strips);
  return joined(pieces);
}

}  // namespace specula
