#include "image/color.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "image/compare.h"
#include "image/mips.h"
#include "support/pictures.h"

namespace specula {
namespace {

using testing::ElementsAre;
using testing::FloatNear;

double exact_srgb(double light) { return light > 0.0031308 ? 1.055 * std::pow(light, 1 / 2.4) - 0.055 : 12.92 * light; }

Bytes shown(const std::vector<float>& light, const Display& display = {}) {
  return to_display(pixels_of<float>(1, 1, light), display).values;
}

TEST(Color, EveryByteSurvivesTheRoundTripAtEveryWidth) {
  for (const int channels : {3, 4}) {
    for (int width = 256; width < 265; ++width) {
      Bitmap bitmap(width, 2, channels);
      std::iota(bitmap.values.begin(), bitmap.values.end(), 0);
      EXPECT_EQ(to_display(to_linear(bitmap)), bitmap);
    }
  }
}

TEST(Color, EncodingRoundsWithinASixtiethOfAStepOfTheTrueCurve) {
  Image ramp(30'000, 1, 3);
  for (std::size_t at = 0; at < ramp.values.size(); ++at) ramp.values[at] = static_cast<float>(at) / 89'999;
  const Bitmap bytes = to_display(ramp);
  for (std::size_t at = 0; at < ramp.values.size(); ++at) {
    ASSERT_NEAR(bytes.values[at], 255 * exact_srgb(ramp.values[at]), 0.516);
  }
  EXPECT_THAT(shown({0.5F, 0, 1, 0.5F}), ElementsAre(188, 0, 255, 128));
  EXPECT_THAT(shown({NAN, -1, INFINITY, NAN}), ElementsAre(0, 0, 255, 0));
}

TEST(Color, DecodingIsExactAtTheEndsAndLeavesAlphaAndDataAlone) {
  const auto near = [](float value) { return FloatNear(value, 6e-5F); };
  EXPECT_THAT(to_linear(filled(1, 1, {0, 128, 255, 51})).values, ElementsAre(0, near(0.21586F), 1, near(0.2F)));
  EXPECT_THAT(to_linear(filled(1, 1, {51}), Content::data).values, ElementsAre(near(0.2F), near(0.2F), near(0.2F)));
  EXPECT_THAT(to_linear(filled<std::uint16_t>(1, 1, {65'535, 13'107})).values, ElementsAre(1, 1, 1, near(0.2F)));
  EXPECT_NEAR(linear_from_srgb(0.5F), 0.2140411, 1e-6);
}

TEST(Color, ExposureIsInStops) { EXPECT_THAT(shown({0.125F, 0.25F, 0}, {.exposure = 2}), ElementsAre(188, 255, 0)); }

TEST(Color, NeutralTakesOffTheSpecularAndCompressesPastTheKnee) {
  const Display neutral{.tonemap = ToneMap::neutral};
  EXPECT_EQ(shown({0.54F, 0.24F, 0.14F}, neutral), shown({0.5F, 0.2F, 0.1F}));
  // A peak of 2 becomes 1 - 0.24^2 / 1.48 = 0.96108, and 0.13483 of it spills into the other channels.
  EXPECT_EQ(shown({2, 0, 0}, neutral), shown({0.96108F, 0.12958F, 0.12958F}));
  EXPECT_THAT(shown({INFINITY, INFINITY, INFINITY}, neutral), ElementsAre(255, 255, 255));
}

TEST(Color, AcesFollowsItsFit) {
  const Display aces{.tonemap = ToneMap::aces};
  // 0.6 enters the fit as 1, which gives 1.024488 / 1.654761.
  EXPECT_EQ(shown({0.6F, 0.6F, 0.6F}, aces), shown({0.61912F, 0.61912F, 0.61912F}));
  // Red enters as (0.59719, 0.076, 0.0284), and leaves the fit as (0.43797, 0.027608, 0.0056219).
  EXPECT_EQ(shown({0.6F, 0, 0}, aces), shown({0.68776F, 0, 0.0026083F}));
}

TEST(Mips, ColorIsAveragedAsLightAndDataAsNumbers) {
  const Bitmap checker = pixels_of(2, 2, {0, 255, 255, 0});
  EXPECT_EQ(half_size(checker, Content::color), Picture(filled(1, 1, {188})));
  EXPECT_EQ(half_size(checker, Content::data), Picture(filled(1, 1, {128})));
}

TEST(Mips, ClearPixelsLendNoColorUnlessAllAreClear) {
  const Bitmap edge = pixels_of(4, 1, {255, 0, 0, 255, 0, 255, 0, 0, 9, 80, 200, 0, 9, 80, 200, 0});
  EXPECT_EQ(half_size(edge, Content::color), Picture(pixels_of(2, 1, {255, 0, 0, 128, 9, 80, 200, 0})));
}

TEST(Mips, OddSidesShareTheirMiddlePixels) {
  for (const bool upright : {false, true}) {
    const Image line = pixels_of<float>(upright ? 1 : 5, upright ? 5 : 1, {10, 0, 5, 0, 20});
    EXPECT_THAT(std::get<Image>(half_size(line, Content::color)).values,
                ElementsAre(FloatNear(5, 1e-5F), FloatNear(9, 1e-5F)));
  }
}

TEST(Mips, TheMeanSurvivesEverySize) {
  const auto mean = [](const Image& image) {
    return std::accumulate(image.values.begin(), image.values.end(), 0.0) / image.values.size();
  };
  for (int width = 1; width < 40; ++width) {
    const Image image = noise<float>(width, 41 - width, 3, 1);
    EXPECT_NEAR(mean(std::get<Image>(half_size(image, Content::color))), mean(image), 1e-6) << width;
  }
}

TEST(Mips, DepthAndChannelsStay) {
  EXPECT_EQ(half_size(filled<std::uint16_t>(19, 7, {1'234, 40'000}), Content::data),
            Picture(filled<std::uint16_t>(9, 3, {1'234, 40'000})));
  EXPECT_EQ(half_size(filled(37, 4, {1, 100, 254}), Content::color), Picture(filled(18, 2, {1, 100, 254})));
}

TEST(Compare, ErrorsAreThoseWorkedOutOnPaper) {
  const Comparison result = compare(filled(2, 1, {10, 10, 10}), pixels_of(2, 1, {12, 10, 10, 10, 6, 10}));
  EXPECT_EQ(result.largest_error, 4);
  EXPECT_DOUBLE_EQ(result.mean_error, 1);
  EXPECT_EQ(result.wrong_share(), 0.5);
  EXPECT_DOUBLE_EQ(result.psnr, 10 * std::log10(255 * 255 / (20 / 6.0)));
  EXPECT_FALSE(result.passes());
}

TEST(Compare, AFewScatteredErrorsPassButNotABlock) {
  const Bitmap clean = filled(250, 200, {0});
  Bitmap marked = clean;
  for (int at = 0; at < 8; ++at) *marked.at(247 + at % 3, 197 + at / 3) = 3;
  Bitmap block = marked;
  *block.at(249, 199) = 3;
  EXPECT_TRUE(compare(clean, block).wrong_block);
  EXPECT_FALSE(compare(clean, block).passes());
  EXPECT_TRUE(compare(clean, block, {.tolerance = 3}).passes());
  *marked.at(0, 0) = *marked.at(9, 0) = 255;
  EXPECT_TRUE(compare(clean, marked).passes());
  EXPECT_FALSE(compare(clean, marked, {.max_pixels = 9}).passes());
  *marked.at(20, 0) = 255;
  EXPECT_FALSE(compare(clean, marked).passes());
}

TEST(Compare, AlphaCountsAndTheColorUnderNoneDoesNot) {
  EXPECT_EQ(compare(filled(1, 1, {9, 9, 9, 0}), filled(1, 1, {200, 0, 0, 0})).psnr, INFINITY);
  EXPECT_EQ(compare(filled(1, 1, {9, 9, 9}), filled(1, 1, {9, 9, 9, 250})).largest_error, 5);
}

TEST(Compare, DepthsMixAndBrightLightHidesNothing) {
  EXPECT_EQ(compare(filled(9, 1, {77, 77, 77}), filled<std::uint16_t>(9, 1, {77 * 257})).largest_error, 0);
  EXPECT_NEAR(compare(filled(9, 1, {188}), filled<float>(9, 1, {0.5F})).largest_error, 0.484, 0.01);
  EXPECT_FALSE(compare(filled<float>(9, 1, {8, 8, 8}), filled<float>(9, 1, {8, 8.5F, 8})).passes());
  EXPECT_TRUE(compare(filled<float>(9, 1, {8, 8, 8}), filled<float>(9, 1, {8, 8.05F, 8})).passes());
}

TEST(Compare, DifferentSizesDiffer) { EXPECT_FALSE(compare(filled(2, 3, {0}), filled(3, 2, {0})).passes()); }

TEST(Compare, TheHeatMapMarksEachKindOfPixel) {
  EXPECT_EQ(heat_map(filled(4, 1, {0}), pixels_of(3, 1, {0, 2, 12})),
            pixels_of(4, 1, {0, 0, 0, 0, 0, 128, 255, 40, 0, 255, 255, 0}));
}

}  // namespace
}  // namespace specula
