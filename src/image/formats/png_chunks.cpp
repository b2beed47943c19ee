#include "image/formats/png_chunks.h"

#include <arpa/inet.h>
#include <isa-l/crc.h>

#include <algorithm>
#include <cstring>

#include "base/input_file.h"

namespace specula {

std::vector<PngChunk> read_png_chunks(FileBytes file) {
  std::vector<PngChunk> chunks;
  for (std::size_t at = kPngSignatureSize; at + kPngChunkFrameSize <= file.size();) {
    const std::size_t size = load_png_number(&file[at]);
    if (at + kPngChunkFrameSize + size > file.size()) break;
    const PngChunk chunk{as_text(file.subspan(at + 4, 4)), file.subspan(at + 8, size)};
    if (chunk.type == "IEND") return chunks;
    if (chunk.type == "IHDR" || chunk.type == "PLTE" || chunk.type == "tRNS" || chunk.type == "IDAT") {
      if (png_checksum(file.subspan(at + 4, 4 + size)) != load_png_number(&file[at + 8 + size])) {
        throw corrupt("a checksum is wrong");
      }
      chunks.push_back(chunk);
    }
    at += kPngChunkFrameSize + size;
  }
  throw cut_short();
}

void append_png_chunk(const PngChunk& chunk, Bytes& file) {
  const std::size_t at = file.size(), size = chunk.data.size();
  file.resize(at + kPngChunkFrameSize + size);
  store_png_number(size, &file[at]);
  std::ranges::copy(chunk.type, &file[at + 4]);
  std::ranges::copy(chunk.data, &file[at + 8]);
  store_png_number(png_checksum({&file[at + 4], 4 + size}), &file[at + 8 + size]);
}

std::uint32_t png_checksum(FileBytes bytes) { return crc32_gzip_refl(0, bytes.data(), bytes.size()); }

std::uint32_t load_png_number(const std::uint8_t* bytes) {
  std::uint32_t number = 0;
  std::memcpy(&number, bytes, sizeof number);
  return ntohl(number);
}

void store_png_number(std::uint32_t number, std::uint8_t* out) {
  number = htonl(number);
  std::memcpy(out, &number, sizeof number);
}

}  // namespace specula
