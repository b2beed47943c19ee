// Radiance HDR: a text header, then rows of three mantissas and a shared exponent a pixel. A row is either plain, or
// four run-length coded planes. stb's reader hangs on a cut file and its writer rounds down, both on one thread.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdio>
#include <string>
#include <utility>
#include <vector>

#include "base/input_file.h"
#include "image/formats/formats.h"
#include "image/rows.h"

namespace specula {
namespace {

/// A count above this begins a run of one byte; any other begins so many bytes as they are.
constexpr int kRun = 128;
/// The exponent at which a mantissa's step is 1.
constexpr int kExponentBias = 136;

bool can_be_coded(int width) { return width >= 8 && width < 32'768; }

FileBytes take(FileBytes& rest, std::size_t count) {
  if (count > rest.size()) throw cut_short();
  return std::exchange(rest, rest.subspan(count)).first(count);
}

std::string take_line(FileBytes& rest) {
  const std::size_t end = std::min(as_text(rest).find('\n'), rest.size());
  const std::string_view line = as_text(take(rest, end + 1));
  return std::string(line.substr(0, std::min<std::size_t>(line.find_first_of("\r\n"), 128)));
}

/// Takes a row from `rest`, and unless `planes` is null, spreads it there.
void take_row(FileBytes& rest, int width, std::uint8_t* planes) {
  if (!can_be_coded(width) || rest.size() < 4 || rest[0] != 2 || rest[1] != 2 || rest[2] >= 128) {
    const FileBytes row = take(rest, 4 * width);
    for (int at = 0; planes != nullptr && at < 4 * width; ++at) planes[at % 4 * width + at / 4] = row[at];
    return;
  }
  const FileBytes opening = take(rest, 4);
  if (opening[2] * 256 + opening[3] != width) throw corrupt("a row has the wrong length");
  for (int at = 0; at < 4 * width;) {
    const int code = take(rest, 1)[0], count = code > kRun ? code - kRun : code;
    if (count == 0 || at + count > 4 * width) throw corrupt("a run has the wrong length");
    const FileBytes bytes = take(rest, code > kRun ? 1 : count);
    if (planes != nullptr && code > kRun) std::fill_n(planes + at, count, bytes[0]);
    if (planes != nullptr && code <= kRun) std::ranges::copy(bytes, planes + at);
    at += count;
  }
}

/// A mantissa's step, or 0 where it is too small for a float.
float step_of(int exponent) { return std::bit_cast<float>(std::max(0, exponent - kExponentBias + 127) << 23); }

std::array<std::uint8_t, 4> shared_exponent(const float* light) {
  const auto bounded = [](float value) { return value > 0 ? std::min(value, 1e38F) : 0; };
  const float red = bounded(light[0]), green = bounded(light[1]), blue = bounded(light[2]);
  const float brightest = std::max({red, green, blue});
  if (brightest < 1e-32F) return {};
  // Half a step is added first, since rounding may carry into the next exponent.
  const int exponent = ((std::bit_cast<int>(brightest) + (1 << 15)) >> 23) + 2;
  const float scale = step_of(2 * kExponentBias - exponent);
  const auto mantissa = [&](float value) {
    return static_cast<std::uint8_t>(std::min(std::lrint(value * scale), 255L));
  };
  return {mantissa(red), mantissa(green), mantissa(blue), static_cast<std::uint8_t>(exponent)};
}

std::uint8_t* write_runs(FileBytes plane, std::uint8_t* out) {
  while (!plane.empty()) {
    const FileBytes next = plane.first(std::min<std::size_t>(plane.size(), kRun - 1));
    const auto repeats = [&](std::size_t at) {
      return at + 2 < next.size() && ((next[at] ^ next[at + 1]) | (next[at] ^ next[at + 2])) == 0;
    };
    const bool run = repeats(0);
    std::size_t count = 1;
    while (count < next.size() && (run ? next[count] == next[0] : !repeats(count))) ++count;
    *out++ = run ? kRun + count : count;
    out = std::copy_n(next.begin(), run ? 1 : count, out);
    plane = plane.subspan(count);
  }
  return out;
}

Bytes encode_row(const Image& image, int y) {
  const int width = image.width;
  const bool coded = can_be_coded(width);
  Bytes values(4 * width);
  for (int x = 0; x < width; ++x) {
    const std::array<std::uint8_t, 4> pixel = shared_exponent(image.at(x, y));
    for (int plane = 0; plane < 4; ++plane) values[coded ? plane * width + x : 4 * x + plane] = pixel[plane];
  }
  if (!coded) return values;
  Bytes row(4 + 2 * values.size());
  std::uint8_t* out = std::ranges::copy(std::array{2, 2, width / 256, width % 256}, row.data()).out;
  for (int plane = 0; plane < 4; ++plane) out = write_runs(FileBytes(values).subspan(plane * width, width), out);
  return {row.data(), out};
}

}  // namespace

Image decode_hdr(FileBytes file) {
  for (std::string line = take_line(file); !line.empty(); line = take_line(file)) {
    if (line.starts_with("FORMAT=32-bit_rle_xyze")) throw Error("the HDR picture is in XYZ, and only RGB is read");
  }
  std::array<char, 2> upwards{};
  int width = 0, height = 0;
  if (std::sscanf(take_line(file).c_str(), "%1[-+]Y %9d +X %9d", upwards.data(), &height, &width) != 3) {
    throw corrupt("its size is not given as -Y HEIGHT +X WIDTH");
  }
  check_picture_size(width, height);
  std::vector<FileBytes> rows(height);
  for (int y = 0; y < height; ++y) {
    rows[upwards[0] == '+' ? height - 1 - y : y] = file;
    take_row(file, width, nullptr);
  }

  Image image(width, height, 3);
  for_each_row(width, height, [&](int y) {
    Bytes planes(4 * width);
    take_row(rows[y], width, planes.data());
    float* light = image.at(0, y);
    for (int x = 0; x < width; ++x) {
      const float step = step_of(planes[3 * width + x]);
      for (int channel = 0; channel < 3; ++channel) *light++ = planes[channel * width + x] * step;
    }
  });
  return image;
}

Bytes encode_hdr(const Image& image) {
  const std::string header =
      fmt::format("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {} +X {}\n", image.height, image.width);
  std::vector<Bytes> pieces(1 + image.height);
  pieces[0].assign(header.begin(), header.end());
  for_each_row(image.width, image.height, [&](int y) { pieces[1 + y] = encode_row(image, y); });
  return joined(pieces);
}

}  // namespace specula
