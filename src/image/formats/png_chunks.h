// A PNG file is a signature and then chunks: a length, a type, the data, and a checksum of the last two.
#pragma once

#include <string_view>
#include <vector>

#include "image/formats/formats.h"

namespace specula {

constexpr std::size_t kPngSignatureSize = 8;
/// The bytes of a chunk besides its data.
constexpr std::size_t kPngChunkFrameSize = 12;

struct PngChunk {
  std::string_view type;
  FileBytes data;
};

/// The chunks that the pixels depend on. Throws if one fails its checksum, or if the file ends early.
std::vector<PngChunk> read_png_chunks(FileBytes file);

void append_png_chunk(const PngChunk& chunk, Bytes& file);

std::uint32_t png_checksum(FileBytes bytes);

/// A number is four bytes, the highest first.
std::uint32_t load_png_number(const std::uint8_t* bytes);
void store_png_number(std::uint32_t number, std::uint8_t* out);

}  // namespace specula
