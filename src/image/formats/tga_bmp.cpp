#include <algorithm>
#include <cstdlib>
#include <memory>

#include "image/formats/formats.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
// Some of stb's assertions are about the file, and not about its own state.
#define STBI_ASSERT(condition) static_cast<void>(0)
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image.h>

namespace specula {
namespace {

/// TGA's longest run is 128 pixels in two bytes.
constexpr std::uint64_t kMostPixelsPerByte = 64;

/// stb reads zeros past the end of a file without a word, so it reads through this, which notices.
struct Source {
  FileBytes rest;
  const char* look_ahead = nullptr;  ///< stb's own buffer, which it is right to fill in part.
  bool overrun = false;

  static int read(void* self, char* out, int wanted) {
    Source& source = *static_cast<Source*>(self);
    if (source.look_ahead == nullptr) source.look_ahead = out;
    const int count = std::min<int>(wanted, source.rest.size());
    source.overrun |= count < (out == source.look_ahead ? 1 : wanted);
    std::copy_n(source.rest.begin(), count, out);
    skip(self, count);
    return count;
  }
  static void skip(void* self, int count) {
    FileBytes& rest = static_cast<Source*>(self)->rest;
    rest = rest.subspan(std::min<std::size_t>(count, rest.size()));
  }
  static int at_end(void* self) { return static_cast<Source*>(self)->rest.empty() ? 1 : 0; }
};

}  // namespace

Bitmap decode_tga_or_bmp(FileBytes file) {
  int width = 0, height = 0, channels = 0;
  if (stbi_info_from_memory(file.data(), static_cast<int>(file.size()), &width, &height, &channels) == 0) {
    throw Error("it is not a PNG, JPEG, HDR, EXR, TGA or BMP picture that can be read");
  }
  check_picture_size(width, std::abs(std::int64_t{height}), file.size() * kMostPixelsPerByte);
  Source source{file};
  const stbi_io_callbacks callbacks{Source::read, Source::skip, Source::at_end};
  const std::unique_ptr<std::uint8_t, decltype(&std::free)> values(
      stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, 0), &std::free);
  if (source.overrun) throw cut_short();
  if (!values) throw corrupt(stbi_failure_reason());
  Bitmap bitmap(width, height, channels);
  std::copy_n(values.get(), bitmap.values.size(), bitmap.values.begin());
  return bitmap;
}

}  // namespace specula
