#include <fmt/core.h>

#include <random>

#include "render/studio.h"
#include "world/channel_ranges.h"

namespace specula {
namespace {

using CutOutTest = Studio;

TEST_F(CutOutTest, ARangeHoldsItsCellsNeighboursAndWrapsRound) {
  Bitmap picture(8, 1, 2);
  for (int x = 0; x < 8; ++x) picture.at(x, 0)[1] = 10 * (x + 1);
  const ChannelRanges ranges(picture, 3);
  ASSERT_EQ(ranges.size, glm::ivec2(8, 1));
  EXPECT_EQ(ranges.cells[3], 30 | 50 << 8);
  EXPECT_EQ(ranges.cells[0], 10 | 80 << 8);
  EXPECT_EQ(ChannelRanges(Bitmap(8, 1, 3), 3).cells[0], 255 | 255 << 8);
}

// At one sample, blending shows the filtered alpha itself, wherever a texel is larger than a pixel.
TEST_F(CutOutTest, ItIsThereJustWhereItsFilteredAlphaReachesTheCutoff) {
  std::mt19937 engine(4);
  std::uniform_real_distribution<float> fraction(0, 1);
  for (const int size : {5, 700}) {
    paint("leaf.png", size, [&](glm::vec2) { return glm::vec4(1, 1, 1, fraction(engine) < 0.8F ? 0 : 1); });
    for (const char* wrap : {"repeat", "clamp", "mirror"}) {
      const std::string scene = kFrontView + fmt::format(R"(
        texture.leaf = {{ type = "image", file = "leaf.png", wrap = "{0}" }}
        material.it = {{ type = "unlit", texture = "leaf", uv_scale = [{1}, {1}], uv_offset = [{2}, {2}], alpha = 0.9 }}
        object.card = {{ shape = "quad", material = "it", scale = 2 }})",
                                                         wrap, 12.0 / size, -4.0 / size);
      const Image blended = render(scene, {"image.samples=1", "material.it.alpha_mode=blend"});
      const Image cut =
          render(scene, {"image.samples=1", "material.it.alpha_mode=mask", "material.it.alpha_cutoff=0.3"});
      for (std::size_t at = 0; at < cut.values.size(); ++at) {
        if (std::abs(blended.values[at] - 0.3F) < 0.01F) continue;
        ASSERT_EQ(cut.values[at] > 0.5F, blended.values[at] > 0.3F) << size << ", " << wrap << ", " << at / 3;
      }
      EXPECT_GT(count_pixels(cut, [](glm::vec3 color) { return color.x > 0.5F; }), 20);
    }
  }
}

}  // namespace
}  // namespace specula
