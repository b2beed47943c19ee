#include "cubemap/texels.h"

#include <fmt/core.h>
#include <half.h>

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "cubemap/containers.h"
#include "image/rows.h"

namespace specula {
namespace {

template <class Stored, class Channel>
Picture decode_face(const std::uint8_t* texels, int size, TexelFormat format) {
  Pixels<Channel> face(size, size, 3);
  for_each_row(size, size, [&](int y) {
    for (int x = 0; x < size; ++x) {
      std::array<Stored, 3> stored;
      std::memcpy(stored.data(), texels + (std::size_t{1} * y * size + x) * format.channels * format.type,
                  sizeof stored);
      if (format.blue_first) std::swap(stored[0], stored[2]);
      std::ranges::transform(stored, face.at(x, y), [](Channel value) -> Channel {
        if (std::isinf(value) && value > 0) return static_cast<Channel>(std::numeric_limits<Imath::half>::max());
        return value > 0 ? value : 0;
      });
    }
  });
  return face;
}

}  // namespace

std::span<const std::uint8_t> part_of(std::span<const std::uint8_t> file, std::uint64_t offset, std::uint64_t count,
                                      const Location& where) {
  if (offset > file.size() || count > file.size() - offset) throw Error(where, "the file is cut short");
  return file.subspan(offset, count);
}

int checked_face_size(std::uint32_t width, std::uint32_t height, const Location& where) {
  if (width != height || width == 0) {
    throw Error(where, fmt::format("a cube's face must be square and not empty, but these are {}x{}", width, height));
  }
  limits::kCubeSide.enforce(width, where);
  return static_cast<int>(width);
}

Cubemap decode_faces(std::span<const std::uint8_t> texels, std::uint64_t stride, int size, TexelFormat format) {
  const auto decode = format.type == TexelFormat::srgb8  ? decode_face<std::uint8_t, std::uint8_t>
                      : format.type == TexelFormat::half ? decode_face<Imath::half, float>
                                                         : decode_face<float, float>;
  Cubemap cubemap;
  for (int face = 0; face < kCubeFaces; ++face) cubemap.faces[face] = decode(&texels[face * stride], size, format);
  return cubemap;
}

std::uint8_t* encode_face(const Picture& face, std::uint8_t* out) {
  const auto& image = std::get<Image>(face);
  for_each_row(image.width, image.height, [&](int y) {
    for (int x = 0; x < image.width; ++x) {
      const auto half = [&](int channel) { return Imath::half(std::min(image.at(x, y)[channel], kLargestHalf)); };
      const std::array<Imath::half, 4> texel{half(0), half(1), half(2), 1.F};
      std::memcpy(out + (std::size_t{1} * y * image.width + x) * sizeof texel, texel.data(), sizeof texel);
    }
  });
  return out + TexelFormat().face_bytes(image.width);
}

}  // namespace specula
