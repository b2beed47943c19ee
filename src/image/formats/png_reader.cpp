// libspng reads every kind of PNG, but through zlib. The kind that textures come in, with 8-bit channels and no
// interlacing, is inflated by ISA-L instead, which more than halves the time.
#include <isa-l/igzip_lib.h>
#include <spng.h>

#include <algorithm>
#include <memory>

#include "image/formats/png_chunks.h"
#include "image/formats/png_filters.h"

namespace specula {
namespace {

constexpr std::uint64_t kBestDeflateRatio = 1'032;
constexpr std::size_t kMostMetadataBytes = 256 << 20;
constexpr std::size_t kBatchBytes = 192 << 10;

/// The zlib stream that runs through the IDAT chunks.
class Inflater {
 public:
  explicit Inflater(std::span<const PngChunk> chunks) : chunks_(chunks) {
    isal_inflate_init(state_.get());
    state_->crc_flag = ISAL_ZLIB;
  }

  /// Whether there was enough to fill `out`. Reaching the stream's end checks its checksum.
  bool fill(std::span<std::uint8_t> out) {
    state_->next_out = out.data();
    state_->avail_out = out.size();
    while (true) {
      if (isal_inflate(state_.get()) != ISAL_DECOMP_OK) throw corrupt("its data does not inflate");
      if (state_->avail_out == 0) return true;
      if (state_->block_state == ISAL_BLOCK_FINISH) return false;
      take_next_chunk();
    }
  }

 private:
  void take_next_chunk() {
    const auto next = std::ranges::find(chunks_, "IDAT", &PngChunk::type);
    if (next == chunks_.end()) throw cut_short();
    state_->next_in = const_cast<std::uint8_t*>(next->data.data());
    state_->avail_in = next->data.size();
    chunks_ = {next + 1, chunks_.end()};
  }

  std::span<const PngChunk> chunks_;
  std::unique_ptr<inflate_state> state_ = std::make_unique<inflate_state>();
};

/// Inflates a few rows at a time, so that they are still in the cache when their filters are undone.
Bitmap inflate_rows(std::span<const PngChunk> chunks, Bitmap bitmap) {
  const std::size_t row_bytes = bitmap.width * bitmap.channels;
  const int batch_rows = std::clamp<int>(kBatchBytes / row_bytes, 1, bitmap.height);
  Bytes batch(batch_rows * (row_bytes + 1));
  const Bytes zeros(row_bytes, 0);
  const auto unfilter = SPECULA_DISPATCH(unfilter_png_row);
  Inflater inflater(chunks);
  for (int top = 0; top < bitmap.height; top += batch_rows) {
    const int rows = std::min(batch_rows, bitmap.height - top);
    if (!inflater.fill({batch.data(), rows * (row_bytes + 1)})) throw cut_short();
    for (int y = top; y < top + rows; ++y) {
      const std::uint8_t* row = &batch[(y - top) * (row_bytes + 1)];
      const auto filter = static_cast<PngFilter>(row[0]);
      if (filter > PngFilter::paeth) throw corrupt("a row's filter is unknown");
      const std::uint8_t* above = y == 0 ? zeros.data() : bitmap.at(0, y - 1);
      unfilter(filter, {row + 1, row_bytes}, above, bitmap.channels, bitmap.at(0, y));
    }
  }
  inflater.fill(batch);
  return bitmap;
}

void check(int status) {
  if (status == SPNG_EMEM) throw std::bad_alloc();
  if (status != SPNG_OK) throw corrupt(spng_strerror(status));
}

template <class Channel>
Pixels<Channel> expand(spng_ctx* decoder, spng_format format, Pixels<Channel> pixels) {
  const std::size_t size = pixels.values.size() * sizeof(Channel);
  check(spng_decode_image(decoder, pixels.values.data(), size, format, SPNG_DECODE_TRNS));
  return pixels;
}

int stored_channels(const spng_ihdr& header) {
  if (header.color_type == SPNG_COLOR_TYPE_INDEXED) return 1;
  const int color = (header.color_type & SPNG_COLOR_TYPE_TRUECOLOR) != 0 ? 3 : 1;
  return color + ((header.color_type & SPNG_COLOR_TYPE_GRAYSCALE_ALPHA) != 0 ? 1 : 0);
}

}  // namespace

Picture decode_png(FileBytes file) {
  const std::vector<PngChunk> chunks = read_png_chunks(file);
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> decoder(spng_ctx_new(0), &spng_ctx_free);
  if (!decoder) throw std::bad_alloc();
  spng_ihdr header{};
  check(spng_set_png_buffer(decoder.get(), file.data(), file.size()));
  check(spng_set_chunk_limits(decoder.get(), kMostMetadataBytes, kMostMetadataBytes));
  check(spng_get_ihdr(decoder.get(), &header));
  const int channels = stored_channels(header), width = header.width, height = header.height;
  check_picture_size(width, height, file.size() * kBestDeflateRatio * 8 / (channels * header.bit_depth));

  const bool keyed = channels % 2 == 1 && std::ranges::count(chunks, "tRNS", &PngChunk::type) > 0;
  if (header.bit_depth == 16) {
    return expand(decoder.get(), keyed ? SPNG_FMT_RGBA16 : SPNG_FMT_PNG,
                  DeepBitmap(width, height, keyed ? 4 : channels));
  }
  if (header.bit_depth == 8 && header.color_type != SPNG_COLOR_TYPE_INDEXED && header.interlace_method == 0 && !keyed) {
    return inflate_rows(chunks, Bitmap(width, height, channels));
  }
  const bool alpha = keyed || channels % 2 == 0;
  return expand(decoder.get(), alpha ? SPNG_FMT_RGBA8 : SPNG_FMT_RGB8, Bitmap(width, height, alpha ? 4 : 3));
}

}  // namespace specula
