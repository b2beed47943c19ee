// Layouts, folders and containers.
#include <gmock/gmock.h>

#include <cstring>

#include "base/input_file.h"
#include "cubemap/containers.h"
#include "cubemap/layout.h"
#include "cubemap/resample.h"
#include "image/codecs.h"
#include "image/color.h"
#include "support/scratch_folder.h"
#include "support/skies.h"

namespace specula {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

template <class Work>
void expect_error(Work work, const std::string& cause) {
  EXPECT_THAT(work, ThrowsMessage<Error>(HasSubstr(cause)));
}

TEST(Layout, PutsEachFaceInItsPlaceAndTakesItBack) {
  // Each letter is a face from a to f, and the capital one is turned half round.
  const std::vector<std::pair<Layout, std::vector<std::string>>> drawings{
      {Layout::cross, {".c..", "beaf", ".d.."}},
      {Layout::vcross, {".c.", "bea", ".d.", ".F."}},
      {Layout::strip, {"abcdef"}},
      {Layout::grid, {"ab", "cd", "ef"}}};
  const Cubemap cubemap = numbered_cubemap(5);
  for (const auto& [layout, rows] : drawings) {
    const Picture picture = packed(cubemap, layout);
    ASSERT_EQ(glm::ivec2(width_of(picture), height_of(picture)), 5 * glm::ivec2(rows[0].size(), rows.size()));
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (std::size_t column = 0; column < rows[0].size(); ++column) {
        const char letter = rows[row][column];
        const glm::dvec3 face = letter == 'F' ? glm::dvec3(3, 4, 200) : glm::dvec3(1, 0, 40 * (letter - 'a'));
        EXPECT_EQ(texel_of(picture, 5 * column + 1, 5 * row), letter == '.' ? glm::dvec3(0) : face);
      }
    }
    EXPECT_EQ(layout_of(picture_size(layout, 5)), layout);
    EXPECT_EQ(unpacked(picture, layout).faces, cubemap.faces);
  }
}

TEST(Layout, ChangesAxesAsResamplingDoesButExactly) {
  const Cubemap cubemap = numbered_cubemap(8);
  for (const Axes from : {Axes::flip_x, Axes::direct, Axes::flip_z}) {
    for (const Axes to : {Axes::flip_x, Axes::direct, Axes::flip_z}) {
      const Cubemap moved = reoriented(cubemap, from, to), sampled = resampled_cubemap(cubemap, from, 8, to);
      for (int face = 0; face < kCubeFaces; ++face) {
        EXPECT_EQ(moved.faces[face], Picture(to_display(std::get<Image>(sampled.faces[face]))));
      }
    }
  }
}

class SkyFiles : public testing::Test {
 protected:
  std::filesystem::path write(const std::string& name, const Picture& picture) const {
    const PictureFormat format = std::holds_alternative<Image>(picture) ? PictureFormat::exr : PictureFormat::png;
    return folder.write(name, as_text(encode_picture(picture, format)));
  }
  void write_faces(const std::array<std::string, kCubeFaces>& names) const {
    for (int face = 0; face < kCubeFaces; ++face) write(names[face], cubemap.faces[face]);
  }
  Cubemap read() { return std::get<Cubemap>(read_surroundings(folder.path(), log)); }

  const Cubemap cubemap = numbered_cubemap(4);
  ScratchFolder folder;
  LoadLog log;
};

TEST_F(SkyFiles, FacesAreFoundByEitherNameInAnyCase) {
  write_faces({"PX.PNG", "NegX.png", "posy.jpeg", "m0_ny.png", "pz.Jpg", "nz.png"});
  folder.write("px.png.meta", "an engine's note");
  write("m1_ny.png", numbered_cubemap(2).faces[0]);
  EXPECT_EQ(read().faces, cubemap.faces);
}

TEST_F(SkyFiles, FacesMayDifferInDepthAndChannels) {
  write_faces({"px.png", "nx.png", "py.png", "ny.png", "pz.png", "nz.png"});
  Image bright(4, 4, 4);
  for (std::size_t i = 0; i < bright.values.size(); ++i) bright.values[i] = i % 4 == 3 ? 1 : 8;
  write("py.png", bright);
  const Cubemap mixed = read();
  EXPECT_EQ(channels_of(mixed.faces[2]), 3);
  EXPECT_EQ(texel_of(mixed.faces[2], 3, 3), glm::dvec3(8));
  EXPECT_NEAR(texel_of(mixed.faces[4], 0, 0).b, 0.35153, 1e-4);
}

TEST_F(SkyFiles, AWrongOrAmbiguousFolderIsRefusedWithItsCause) {
  write_faces({"px.png", "nx.png", "py.png", "down.png", "pz.png", "nz.png"});
  expect_error([&] { read(); }, "no picture called ny or negy");
  write("ny.png", packed(cubemap, Layout::grid));
  expect_error([&] { read(); }, "ny.png: a cube's face must be square, not 8x12");
  write("ny.png", numbered_cubemap(2).faces[0]);
  expect_error([&] { read(); }, "this is 2 across and px.png is 4");
  write("cubemap.png", packed(cubemap, Layout::grid));
  expect_error([&] { read(); }, "both px.png and cubemap.png");
  write("posz.png", cubemap.faces[0]);
  expect_error([&] { read(); }, "both posz.png and pz.png");
}

TEST_F(SkyFiles, APictureIsKnownByItsProportions) {
  EXPECT_EQ(resolution_of(std::get<Panorama>(read_surroundings(write("a.exr", panorama_of(201, ramp_light)), log))),
            50.25);
  expect_error([&] { read_surroundings(write("b.png", cubemap.faces[0]), log); }, "4x4 is not a sky");
}

struct Container {
  Bytes (*encode)(std::span<const Cubemap>);
  Cubemap (*decode)(std::span<const std::uint8_t>, const Location&);
  std::size_t width_offset, height_offset, format_offset, faces_offset;
};

class Containers : public testing::TestWithParam<Container> {
 protected:
  static Bytes file_of(float first_value) {
    std::vector<Cubemap> levels(1);
    for (int face = 0; face < kCubeFaces; ++face) {
      Image image(5, 5, 3);
      for (std::size_t i = 0; i < image.values.size(); ++i) image.values[i] = 100 * face + i;
      image.values[0] = first_value;
      levels[0].faces[face] = image;
    }
    while (levels.back().size() > 1) levels.push_back(half_size(levels.back()));
    return GetParam().encode(levels);
  }
  static Cubemap decode(std::span<const std::uint8_t> file) { return GetParam().decode(file, {"sky"}); }
  static Bytes with_words(std::initializer_list<std::size_t> offsets, std::uint32_t word) {
    Bytes file = file_of(0);
    for (const std::size_t offset : offsets) std::memcpy(&file[offset], &word, sizeof word);
    return file;
  }
};

TEST_P(Containers, KeepHalfFloatsAndClampGreaterLight) {
  const Cubemap cubemap = decode(file_of(1e6F));
  EXPECT_EQ(texel_of(cubemap.faces[0], 0, 0), glm::dvec3(65504, 1, 2));
  EXPECT_EQ(texel_of(cubemap.faces[5], 1, 4), glm::dvec3(563, 564, 565));
}

TEST_P(Containers, RefuseEveryCutFile) {
  const Bytes file = file_of(0);
  for (std::size_t size = 0; size < file.size(); ++size) {
    expect_error([&] { decode(std::span(file).first(size)); }, "sky: the file is cut short");
  }
}

TEST_P(Containers, NameWhatTheyCannotRead) {
  const Container& at = GetParam();
  expect_error([&] { decode(with_words({at.width_offset}, 4)); }, "must be square");
  expect_error([&] { decode(with_words({at.width_offset, at.height_offset}, 1U << 31U)); }, "cube face's side");
  expect_error([&] { decode(with_words({at.format_offset}, 143)); }, "only uncompressed");
  expect_error([&] { decode(with_words({at.faces_offset}, 1)); }, "not a single cubemap");
}

INSTANTIATE_TEST_SUITE_P(Ktx2AndDds, Containers,
                         testing::Values(Container{encode_ktx2, decode_ktx2, 20, 24, 12, 36},
                                         Container{encode_dds, decode_dds, 16, 12, 84, 112}));

TEST(Dds, ReadsAnEightBitFileWithASecondHeader) {
  std::vector<std::uint32_t> words(37);
  words[3] = words[4] = 1;
  std::memcpy(&words[21], "DX10", 4);
  words[32] = 91;  // BGRA, sRGB.
  words[34] = 4;   // A cube.
  for (std::uint32_t face = 0; face < kCubeFaces; ++face) words.push_back(0xFF1E1400 + face);
  const Cubemap cubemap = decode_dds({reinterpret_cast<const std::uint8_t*>(words.data()), 4 * words.size()}, {});
  EXPECT_EQ(texel_of(cubemap.faces[5], 0, 0), glm::dvec3(30, 20, 5));
}

}  // namespace
}  // namespace specula
