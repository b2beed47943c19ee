// Faces as the plain rows of texels that KTX2 and DDS both hold.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

#include "cubemap/surroundings.h"

namespace specula {

static_assert(std::endian::native == std::endian::little, "headers and texels are copied as they lie in the file");

struct TexelFormat {
  enum Type { srgb8 = 1, half = 2, single = 4 };  ///< Each is its size in bytes.
  Type type = half;
  int channels = 4;
  bool blue_first = false;

  std::uint64_t face_bytes(std::uint64_t size) const { return size * size * channels * type; }
};

/// `count` bytes from `offset` on. It is an Error at `where` if the file ends sooner.
std::span<const std::uint8_t> part_of(std::span<const std::uint8_t> file, std::uint64_t offset, std::uint64_t count,
                                      const Location& where);

template <class Record>
Record record_at(std::span<const std::uint8_t> file, std::uint64_t offset, const Location& where) {
  Record record;
  std::memcpy(&record, part_of(file, offset, sizeof record, where).data(), sizeof record);
  return record;
}

/// The side of a header's faces. It is an Error at `where` if they are not square, or are past the limit.
int checked_face_size(std::uint32_t width, std::uint32_t height, const Location& where);

/// Six faces that begin `stride` bytes apart in `texels`, which holds them all.
Cubemap decode_faces(std::span<const std::uint8_t> texels, std::uint64_t stride, int size, TexelFormat format);

/// Writes an Image in the default TexelFormat, and gives the end of what it wrote.
std::uint8_t* encode_face(const Picture& face, std::uint8_t* out);

}  // namespace specula
