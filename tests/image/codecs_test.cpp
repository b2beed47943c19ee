#include "image/codecs.h"

#include <ImfRgbaFile.h>
#include <ImfTiledRgbaFile.h>
#include <gmock/gmock.h>
#include <spng.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cmath>
#include <cstring>

#include "base/input_file.h"
#include "image/color.h"
#include "image/compare.h"
#include "image/formats/png_chunks.h"
#include "support/pictures.h"
#include "support/scratch_folder.h"

namespace specula {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

Bytes bytes_of(const std::string& text) { return {text.begin(), text.end()}; }

Picture decoded(FileBytes file) { return decode_picture(file, {"wood.png"}); }

std::string refusal(FileBytes file) {
  try {
    decoded(file);
  } catch (const Error& error) {
    return error.what();
  }
  return "it was read";
}

/// A PNG from another encoder than ours. `prepare` may add chunks and options.
template <class Prepare>
Bytes png_by_spng(spng_ihdr header, FileBytes rows, Prepare prepare) {
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> encoder(spng_ctx_new(SPNG_CTX_ENCODER), &spng_ctx_free);
  spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1);
  spng_set_ihdr(encoder.get(), &header);
  prepare(encoder.get());
  EXPECT_EQ(spng_encode_image(encoder.get(), rows.data(), rows.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE), 0);
  std::size_t size = 0;
  int error = 0;
  auto* file = static_cast<std::uint8_t*>(spng_get_png_buffer(encoder.get(), &size, &error));
  const std::unique_ptr<std::uint8_t, decltype(&std::free)> owner(file, &std::free);
  return {file, file + size};
}

Bytes rows_by_spng(FileBytes file, std::size_t size) {
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> decoder(spng_ctx_new(0), &spng_ctx_free);
  Bytes rows(size, 0);
  spng_set_png_buffer(decoder.get(), file.data(), file.size());
  EXPECT_EQ(spng_decode_image(decoder.get(), rows.data(), size, SPNG_FMT_PNG, 0), 0);
  return rows;
}

/// The file with one chunk changed, and right checksums.
template <class Change>
Bytes with_changed_chunk(const Bytes& png, std::size_t which, Change change) {
  Bytes file(png.begin(), png.begin() + kPngSignatureSize);
  const std::vector<PngChunk> chunks = read_png_chunks(png);
  for (std::size_t at = 0; at < chunks.size(); ++at) {
    Bytes data(chunks[at].data.begin(), chunks[at].data.end());
    if (at == which) change(data);
    append_png_chunk({chunks[at].type, data}, file);
  }
  append_png_chunk({"IEND", {}}, file);
  return file;
}

Bytes small_tga() { return bytes_of("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\2\0\x18\0\3\2\1\6\5\4"s); }

Bytes small_bmp() { return bytes_of("BM\x22\0\0\0\0\0\0\0\x1a\0\0\0\x0c\0\0\0\1\0\2\0\1\0\x18\0\3\2\1\0\6\5\4"s); }

TEST(Png, AnotherDecoderReadsWhatIsWrittenInStrips) {
  for (const Bitmap& bitmap : {noise(1, 1, 3), noise(701, 400, 3, 9), noise(300, 700, 4), noise(32'768, 33, 4, 1)}) {
    const Bytes file = encode_picture(bitmap, PictureFormat::png);
    EXPECT_TRUE(rows_by_spng(file, bitmap.values.size()) == bitmap.values);
    EXPECT_TRUE(decoded(file) == Picture(bitmap));
  }
}

TEST(Png, EveryFilterIsUndoneForEveryChannelCount) {
  constexpr std::array<std::uint8_t, 4> kColorTypes{0, 4, 2, 6};
  for (const int filter : {SPNG_FILTER_CHOICE_NONE, SPNG_FILTER_CHOICE_SUB, SPNG_FILTER_CHOICE_UP,
                           SPNG_FILTER_CHOICE_AVG, SPNG_FILTER_CHOICE_PAETH}) {
    for (int channels = 1; channels <= 4; ++channels) {
      const Bitmap bitmap = noise(131, 47, channels);
      const Bytes file = png_by_spng({131, 47, 8, kColorTypes[channels - 1]}, bitmap.values,
                                     [&](spng_ctx* encoder) { spng_set_option(encoder, SPNG_FILTER_CHOICE, filter); });
      EXPECT_TRUE(decoded(file) == Picture(bitmap)) << filter << ", " << channels;
    }
  }
}

TEST(Png, RarerKindsAreRead) {
  const auto plain = [](spng_ctx*) {};
  const Bitmap color = noise(9, 9, 3);
  EXPECT_EQ(decoded(png_by_spng({9, 9, 8, 2, 0, 0, 1}, color.values, plain)), Picture(color));
  EXPECT_EQ(decoded(png_by_spng({1, 1, 16, 4}, Bytes{0x34, 0x12, 0xff, 0}, plain)),
            Picture(filled<std::uint16_t>(1, 1, {0x1234, 0xff})));
  EXPECT_EQ(decoded(png_by_spng({2, 1, 1, 0}, Bytes{0x80}, plain)), Picture(pixels_of(2, 1, {255, 255, 255, 0, 0, 0})));
  const Bytes indexed = png_by_spng({2, 1, 8, 3}, Bytes{1, 0}, [](spng_ctx* encoder) {
    spng_plte palette{2, {{1, 2, 3}, {4, 5, 6}}};
    spng_trns alphas{.n_type3_entries = 1, .type3_alpha = {70}};
    spng_set_plte(encoder, &palette);
    spng_set_trns(encoder, &alphas);
  });
  EXPECT_EQ(decoded(indexed), Picture(pixels_of(2, 1, {4, 5, 6, 255, 1, 2, 3, 70})));
}

TEST(Png, BothChecksumsAreChecked) {
  Bytes file = encode_picture(noise(8, 8, 3), PictureFormat::png);
  EXPECT_THAT(refusal(with_changed_chunk(file, 3, [](Bytes& adler) { ++adler[0]; })), HasSubstr("corrupt"));
  ++file[100];
  EXPECT_THAT(refusal(file), HasSubstr("checksum"));
}

TEST(Jpeg, SharpColorSurvives) {
  const Bitmap bitmap = noise(33, 17, 3);
  EXPECT_GT(compare(bitmap, decoded(encode_picture(bitmap, PictureFormat::jpeg))).psnr, 32);
}

TEST(Hdr, ValuesAreRoundedToTheNearestMantissa) {
  for (const int width : {3, 300}) {
    const Image image = noise<float>(width, 5, 3, 40);
    const Image back = std::get<Image>(decoded(encode_picture(image, PictureFormat::hdr)));
    for (std::size_t at = 0; at < image.values.size(); ++at) ASSERT_NEAR(back.values[at], image.values[at], 0.125);
    EXPECT_EQ(decoded(encode_picture(filled<float>(width, 2, {7.999F, 0.5F, NAN}), PictureFormat::hdr)),
              Picture(filled<float>(width, 2, {8, 0.5F, 0})));
  }
}

TEST(Hdr, RowsMayRunUpwards) {
  EXPECT_EQ(decoded(bytes_of("#?RGBE\r\n\r\n+Y 2 +X 1\r\n\x80\x40\x20\x81\x80\0\0\x84"s)),
            Picture(pixels_of<float>(1, 2, {8, 0, 0, 1, 0.5F, 0.25F})));
}

TEST(Exr, TheFileIsPremultipliedAndTheImageIsNot) {
  const ScratchFolder folder;
  const Image image = filled<float>(3, 1'030, {8, 1, 0.25F, 0.5F});
  const Bytes file = encode_picture(image, PictureFormat::exr);
  EXPECT_TRUE(decoded(file) == Picture(image));
  Imf::RgbaInputFile reader(folder.write("a.exr", as_text(file)).c_str());
  std::array<Imf::Rgba, 3> row;
  reader.setFrameBuffer(row.data(), 1, 0);
  reader.readPixels(1'029);
  EXPECT_EQ(row[2].r, 4);
}

TEST(Exr, HalfIsUsedUnlessItWouldOverflow) {
  const auto back = [](const std::vector<float>& pixel) {
    return std::get<Image>(decoded(encode_picture(filled<float>(1, 1, pixel), PictureFormat::exr))).values;
  };
  EXPECT_THAT(back({2'049, -1, NAN}), ElementsAre(2'048, 0, 0));
  EXPECT_THAT(back({2'049, 1e6F, INFINITY}), ElementsAre(2'049, 1e6F, 65'504));
}

TEST(Exr, TilesDwaLuminanceAndShiftedWindowsAreRead) {
  const ScratchFolder folder;
  const std::filesystem::path file = folder / "a.exr";
  const Imath::Box2i window({-4, 6}, {35, 45});
  const std::vector<Imf::Rgba> pixels(40 * 40, Imf::Rgba(2, 1, 0.5F));
  const auto error_from = [&](const std::vector<float>& pixel) {
    LoadLog log;
    const Comparison result = compare(read_picture(file, log), filled<float>(40, 40, pixel));
    return result.sizes_differ ? INFINITY : result.largest_error;
  };
  Imf::Header header(window, window);
  header.compression() = Imf::DWAB_COMPRESSION;
  {
    Imf::TiledRgbaOutputFile writer(file.c_str(), header, Imf::WRITE_RGB, 16, 16, Imf::ONE_LEVEL);
    writer.setFrameBuffer(Imf::ComputeBasePointer(pixels.data(), window), 1, 40);
    writer.writeTiles(0, 2, 0, 2);
  }
  EXPECT_LT(error_from({2, 1, 0.5F}), 2);
  for (const Imf::RgbaChannels channels : {Imf::WRITE_Y, Imf::WRITE_YC}) {
    {
      Imf::RgbaOutputFile writer(file.c_str(), Imf::Header(window, window), channels);
      writer.setFrameBuffer(Imf::ComputeBasePointer(pixels.data(), window), 1, 40);
      writer.writePixels(40);
    }
    EXPECT_LT(channels == Imf::WRITE_Y ? error_from({1.1765F}) : error_from({2, 1, 0.5F}), 2);
  }
}

TEST(Codecs, TgaAndBmpAreReadFromTheBottomUp) {
  EXPECT_EQ(decoded(small_tga()), Picture(pixels_of(1, 2, {4, 5, 6, 1, 2, 3})));
  EXPECT_EQ(decoded(small_bmp()), Picture(pixels_of(1, 2, {4, 5, 6, 1, 2, 3})));
}

TEST(Codecs, AFileCutAnywhereIsRefusedByName) {
  const Bitmap bitmap = noise(9, 3, 3);
  const Image image = to_linear(bitmap);
  for (const Bytes& file : {encode_picture(bitmap, PictureFormat::png), encode_picture(bitmap, PictureFormat::jpeg),
                            encode_picture(image, PictureFormat::hdr), encode_picture(image, PictureFormat::exr),
                            small_tga(), small_bmp()}) {
    for (std::size_t size = 0; size < file.size(); ++size) {
      ASSERT_THAT(refusal(FileBytes(file).first(size)), StartsWith("wood.png: ")) << size << " of " << file.size();
    }
  }
}

TEST(Codecs, OversizedHeadersAreRefused) {
  const auto png_of_side = [](std::uint32_t side) {
    return with_changed_chunk(encode_picture(noise(1, 1, 3), PictureFormat::png), 0, [&](Bytes& header) {
      store_png_number(side, header.data());
      store_png_number(side, &header[4]);
    });
  };
  EXPECT_THAT(refusal(png_of_side(100'000)), HasSubstr("limit"));
  EXPECT_THAT(refusal(png_of_side(16'000)), HasSubstr("cut short"));
  EXPECT_THAT(refusal(bytes_of("#?RADIANCE\n\n-Y 30000 +X 30000\n")), HasSubstr("limit"));
  Bytes exr = encode_picture(filled<float>(1, 1, {1, 1, 1}), PictureFormat::exr);
  exr[as_text(exr).find("box2i") + 21] = 0x10;
  EXPECT_THAT(refusal(exr), HasSubstr("limit"));
}

TEST(Codecs, FilesAreTheSameAloneAndSideBySide) {
  const Picture bitmap = noise(900, 600, 3, 5), image = noise<float>(200, 200, 3, 5);
  for (const PictureFormat format : {PictureFormat::png, PictureFormat::jpeg, PictureFormat::hdr, PictureFormat::exr}) {
    const auto encode = [&] { return encode_picture(stores_light(format) ? image : bitmap, format); };
    const Bytes alone = tbb::task_arena(1).execute(encode);
    tbb::parallel_for(0, 6, [&](int) { EXPECT_TRUE(encode() == alone); });
  }
}

TEST(Codecs, TheExtensionPicksTheFormatInAnyCase) {
  EXPECT_EQ(format_of("a.b/C.JPEG"), PictureFormat::jpeg);
  EXPECT_EQ(format_of("sky.exr"), PictureFormat::exr);
  EXPECT_EQ(format_of("png"), std::nullopt);
}

}  // namespace
}  // namespace specula
