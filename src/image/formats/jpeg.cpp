#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>

#include "image/formats/formats.h"

// libjpeg's headers need <cstdio> first, and this order.
#include <jpeglib.h>

#include <jerror.h>

namespace specula {
namespace {

constexpr int kQuality = 95;
/// Each scan of a progressive file passes over the whole picture. Encoders write about ten.
constexpr int kMostScans = 100;
/// A block of 64 pixels takes at least one bit.
constexpr std::uint64_t kMostPixelsPerByte = 512;

[[noreturn]] void fail(j_common_ptr codec) {
  const int code = codec->err->msg_code;
  if (code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
  if (code == JWRN_JPEG_EOF) throw cut_short();
  std::array<char, JMSG_LENGTH_MAX> message{};
  codec->err->format_message(codec, message.data());
  throw corrupt(message.data());
}

/// libjpeg only warns of missing or broken data, and fills in grey.
void fail_on_lost_pixels(j_common_ptr codec, int /*level*/) {
  constexpr std::array kLosses{JWRN_JPEG_EOF, JWRN_HIT_MARKER, JWRN_HUFF_BAD_CODE, JWRN_MUST_RESYNC};
  if (std::ranges::count(kLosses, codec->err->msg_code) > 0) fail(codec);
}

void limit_scans(j_common_ptr codec) {
  if (reinterpret_cast<j_decompress_ptr>(codec)->input_scan_number > kMostScans) throw corrupt("it has too many scans");
}

/// A compressor or decompressor that throws its errors and frees its memory.
template <class State>
struct Codec {
  State state{};
  jpeg_error_mgr errors{};

  Codec() {
    state.err = jpeg_std_error(&errors);
    errors.error_exit = fail;
    errors.emit_message = fail_on_lost_pixels;
  }
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  ~Codec() { jpeg_destroy(reinterpret_cast<j_common_ptr>(&state)); }
};

/// JPEG files store their inks inverted, as Photoshop began it.
Bitmap rgb_from_inks(const Bitmap& inks) {
  Bitmap rgb(inks.width, inks.height, 3);
  for (std::size_t index = 0; index < rgb.values.size(); ++index) {
    const std::uint8_t* pixel = &inks.values[index / 3 * 4];
    rgb.values[index] = (pixel[index % 3] * pixel[3] + 127) / 255;
  }
  return rgb;
}

}  // namespace

Bitmap decode_jpeg(FileBytes file) {
  Codec<jpeg_decompress_struct> codec;
  jpeg_decompress_struct& decoder = codec.state;
  jpeg_create_decompress(&decoder);
  jpeg_progress_mgr progress{.progress_monitor = limit_scans};
  decoder.progress = &progress;
  jpeg_mem_src(&decoder, file.data(), file.size());
  jpeg_read_header(&decoder, TRUE);
  check_picture_size(decoder.image_width, decoder.image_height, file.size() * kMostPixelsPerByte);
  if (decoder.out_color_space == JCS_UNKNOWN) throw corrupt("its colour space is unknown");
  jpeg_start_decompress(&decoder);
  Bitmap bitmap(decoder.output_width, decoder.output_height, decoder.output_components);
  while (decoder.output_scanline < decoder.output_height) {
    JSAMPROW row = bitmap.at(0, decoder.output_scanline);
    jpeg_read_scanlines(&decoder, &row, 1);
  }
  if (decoder.out_color_space == JCS_CMYK) return rgb_from_inks(bitmap);
  return bitmap;
}

Bytes encode_jpeg(const Bitmap& bitmap) {
  Codec<jpeg_compress_struct> codec;
  jpeg_compress_struct& encoder = codec.state;
  jpeg_create_compress(&encoder);
  std::uint8_t* file = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&encoder, &file, &size);
  encoder.image_width = bitmap.width;
  encoder.image_height = bitmap.height;
  encoder.input_components = bitmap.channels;
  encoder.in_color_space = bitmap.has_alpha() ? JCS_EXT_RGBX : JCS_RGB;
  jpeg_set_defaults(&encoder);
  jpeg_set_quality(&encoder, kQuality, TRUE);
  // Colour at full resolution, since a render's edges are sharp.
  encoder.comp_info[0].h_samp_factor = encoder.comp_info[0].v_samp_factor = 1;
  jpeg_start_compress(&encoder, TRUE);
  for (int y = 0; y < bitmap.height; ++y) {
    auto* row = const_cast<JSAMPROW>(bitmap.at(0, y));
    jpeg_write_scanlines(&encoder, &row, 1);
  }
  jpeg_finish_compress(&encoder);
  const std::unique_ptr<std::uint8_t, decltype(&std::free)> owner(file, &std::free);
  return {file, file + size};
}

}  // namespace specula
