// Look-ups, resampling and prefiltering.
#include <gtest/gtest.h>

#include <random>

#include "cubemap/look_up_probe.h"
#include "cubemap/prefilter.h"
#include "cubemap/resample.h"
#include "prefilter_error/reference.h"
#include "support/skies.h"

namespace specula {
namespace {

using std::numbers::pi;

constexpr std::array<Axes, 3> kAllAxes{Axes::flip_x, Axes::direct, Axes::flip_z};
constexpr LookUp kIrradiance{.irradiance = true};

class Sky {
 public:
  explicit Sky(Surroundings surroundings, Axes axes = Axes::direct)
      : environment_(
            make_environment(std::make_shared<Surroundings>(std::move(surroundings)), axes, {true, true, true})) {}

  glm::dvec3 operator()(const glm::dvec3& direction, LookUp how = {}) const {
    return SPECULA_DISPATCH(probe_look_up)(*environment_, glm::normalize(direction), how);
  }

 private:
  std::shared_ptr<const Environment> environment_;
};

std::vector<glm::dvec3> random_directions(std::size_t count) {
  std::mt19937 random(6);
  std::normal_distribution<double> normal;
  std::vector<glm::dvec3> directions(count);
  for (glm::dvec3& each : directions) each = glm::normalize(glm::dvec3{normal(random), normal(random), normal(random)});
  return directions;
}

/// A dim sky with a coloured lamp, and a sun of one texel that is close to a corner of the cube.
constexpr int kSunWidth = 512, kSunX = 319, kSunY = 78;
constexpr float kSunLight = 1e5F;
glm::dvec3 sun_direction() { return panorama_direction((kSunX + 0.5) / kSunWidth, (kSunY + 0.5) / (kSunWidth / 2.0)); }
double sun_energy() {
  return kSunLight * std::pow(2 * pi / kSunWidth, 2) * std::hypot(sun_direction().x, sun_direction().z);
}
Image sunny_panorama(double dimness = 0.2) {
  Image image = panorama_of(
      kSunWidth, [&](const glm::dvec3& d) { return dimness * (d.x < -0.97 ? glm::dvec3(90, 40, 10) : ramp_light(d)); });
  std::fill_n(image.at(kSunX, kSunY), 3, kSunLight);
  return image;
}

TEST(LookUp, FindsTheLightOfEachDirectionInPanoramasAndInCubemapsOfAllAxes) {
  const Panorama panorama{panorama_of(128, ramp_light)};
  for (const Axes axes : kAllAxes) {
    const Sky from_panorama(panorama, axes), from_cubemap(resampled_cubemap(panorama, axes, 32, axes), axes);
    for (const glm::dvec3& direction : random_directions(300)) {
      EXPECT_LT(gap(from_panorama(direction), ramp_light(direction)), 0.002);
      EXPECT_LT(gap(from_cubemap(direction), ramp_light(direction)), 0.004);
      EXPECT_LT(gap(from_panorama(direction, {0.2F}), ramp_light(direction)), 0.015);
      // The cosine-weighted mean of a direction is two thirds of the normal.
      EXPECT_LT(gap(from_cubemap(direction, kIrradiance), ramp_light(direction * (2.0 / 3))), 0.005);
    }
  }
}

TEST(LookUp, DecodesEightBitTexelsAsSrgb) {
  // The texel at column 200 and row 10 of pz, whose blue is 160.
  const glm::dvec3 light = Sky(numbered_cubemap(256))(texel_direction(4, 200, 10, 256, Axes::direct));
  EXPECT_LT(gap(light, {0.57758, 0.003035, 0.35153}), 2e-4);
}

TEST(LookUp, HasNoStepAtTheEdgesOrCornersOfATinyCubemap) {
  Cubemap cubemap;
  for (int face = 0; face < kCubeFaces; ++face) {
    Image image(2, 2, 3);
    for (std::size_t i = 0; i < image.values.size(); ++i) image.values[i] = ((face + 1) >> (i % 3)) & 1;
    cubemap.faces[face] = image;
  }
  const Sky sky(cubemap);
  EXPECT_LT(gap(sky({1, 1, 0}), {1, 0.5, 0}), 1e-5);
  EXPECT_LT(gap(sky({1, 1, 1}), {1, 1.0 / 3, 1.0 / 3}), 1e-5);
  for (const glm::dvec3& direction : random_directions(200)) {
    const glm::dvec3 corner = glm::sign(direction), nudge = direction * 1e-4;
    for (int axis = 0; axis < 3; ++axis) {
      glm::dvec3 edge = corner;
      edge[axis] = direction[axis];
      for (const LookUp how : {LookUp{}, LookUp{1.2F}, LookUp{0, 0.4F}, kIrradiance}) {
        EXPECT_LT(gap(sky(edge + nudge, how), sky(edge - nudge, how)), 1e-3);
        EXPECT_LT(gap(sky(corner + nudge, how), sky(corner - nudge, how)), 1e-3);
      }
    }
  }
}

TEST(LookUp, KeepsAPanoramasTexelsAndClosesItsSeamAndPoles) {
  Image image(16, 8, 3);
  std::mt19937 random(1);
  for (float& value : image.values) value = std::uniform_real_distribution<float>()(random);
  const Sky sky(Panorama{image});
  for (int texel = 0; texel < 16 * 8; ++texel) {
    const int x = texel % 16, y = texel / 16;
    EXPECT_LT(gap(sky(panorama_direction((x + 0.5) / 16, (y + 0.5) / 8)), texel_of(image, x, y)), 1e-4);
  }
  for (const glm::dvec3& d : random_directions(100)) {
    EXPECT_LT(gap(sky({-1, d.y, 1e-5}), sky({-1, d.y, -1e-5})), 1e-3);
    const glm::dvec3 pole{0, glm::sign(d.y), 0};
    EXPECT_LT(gap(sky(pole + d * 1e-5), sky(pole)), 1e-3);
  }
}

TEST(LookUp, AveragesDetailThatIsFinerThanItsSpread) {
  Image stripes(256, 128, 3);
  for (std::size_t i = 0; i < stripes.values.size(); ++i) stripes.values[i] = (i / 3) % 2;
  const Sky sky(Panorama{stripes});
  for (const glm::dvec3& d : random_directions(100)) EXPECT_NEAR(sky({d.x, 0.1 * d.y, d.z}, {0.2F}).r, 0.5, 0.03);
}

TEST(LookUp, KeepsAConstantSkyConstantAtEveryRoughness) {
  const glm::dvec3 light{8, 0.5, 0};
  for (const int width : {2, 6, 250}) {
    const Sky sky(Panorama{panorama_of(width, [&](const glm::dvec3&) { return light; })});
    for (const glm::dvec3& direction : random_directions(40)) {
      for (const float roughness : {0.F, 0.05F, 0.2F, 0.37F, 0.8F, 1.F}) {
        EXPECT_LT(gap(sky(direction, {0.01F, roughness}), light), 1e-3);
      }
    }
  }
}

TEST(LookUp, GivesAHardSunsCosineWithoutRinging) {
  const Sky sky(Panorama{sunny_panorama(0)});
  for (const glm::dvec3& normal : random_directions(300)) {
    const double cosine = glm::dot(normal, sun_direction()), found = sky(normal, kIrradiance).g * pi / sun_energy();
    EXPECT_NEAR(found, std::max(cosine, 0.0), cosine < -0.1 ? 0 : 0.02);
  }
}

TEST(LookUp, GivesTheIrradianceOfAHugeCubemap) {
  const Sky sky(resampled_cubemap(Panorama{panorama_of(128, ramp_light)}, Axes::direct, 600, Axes::flip_x),
                Axes::flip_x);
  for (const glm::dvec3& normal : random_directions(50)) {
    EXPECT_LT(gap(sky(normal, kIrradiance), ramp_light(normal * (2.0 / 3))), 0.005);
  }
}

TEST(LookUp, FollowsTheGgxIntegralAtEveryRoughness) {
  const Image panorama = sunny_panorama();
  const Sky sky(Panorama{panorama});
  const std::vector<glm::dvec3> directions = random_directions(60);
  for (const glm::dvec3& direction : directions) EXPECT_EQ(sky(direction, {0.05F, 0.F}), sky(direction, {0.05F}));
  for (const float roughness : {0.1F, 0.15F, 0.2F, 0.33F, 0.55F, 0.9F}) {
    double error = 0;
    for (const glm::dvec3& direction : directions) {
      const double expected = reference_prefilter(panorama, direction, roughness * roughness).g;
      error += std::abs(sky(direction, {0, roughness}).g / expected - 1) / directions.size();
    }
    EXPECT_LT(error, 0.03) << roughness;
  }
}

TEST(Resample, PutsTheMarkerWhereEachAxesSays) {
  const Panorama marked{panorama_of(256, [](const glm::dvec3& d) {
    return glm::dvec3(glm::dot(d, glm::normalize(glm::dvec3(1, 0.5, 0.25))) > 0.99 ? 1 : 0);
  })};
  const auto at = [&](Axes axes, int face, double u, double v) {
    return texel_of(resampled_cubemap(marked, axes, 32, axes).faces[face], u * 32, v * 32).r;
  };
  EXPECT_NEAR(at(Axes::flip_x, 1, 0.625, 0.25), 1, 1e-5);
  EXPECT_NEAR(at(Axes::direct, 0, 0.375, 0.25), 1, 1e-5);
  EXPECT_NEAR(at(Axes::flip_z, 0, 0.625, 0.25), 1, 1e-5);
  EXPECT_EQ(at(Axes::direct, 0, 0.625, 0.25), 0);
}

TEST(Resample, KeepsTheEnergyOfASunWhenShrinking) {
  for (const int size : {16, 50, 128}) {
    const Cubemap cubemap = resampled_cubemap(Panorama{sunny_panorama(0)}, Axes::direct, size, Axes::direct);
    const double energy = Prefilter(cubemap, Axes::direct, 1, Prefilter::kFine).harmonics()[0].r / 0.282095;
    EXPECT_NEAR(energy / sun_energy(), 1, 0.06) << size;
  }
}

TEST(Resample, GoesFromACubemapBackToThePanorama) {
  const Image original = panorama_of(128, ramp_light);
  const Cubemap cubemap = resampled_cubemap(Panorama{original}, Axes::direct, 32, Axes::flip_z);
  const Panorama again = resampled_panorama(cubemap, Axes::flip_z, 32);
  for (int texel = 0; texel < 128 * 64; ++texel) {
    EXPECT_LT(gap(texel_of(again.picture, texel % 128, texel / 128), texel_of(original, texel % 128, texel / 128)),
              0.005);
  }
}

TEST(Prefilter, MatchesABruteForceIntegralUnderAHardSun) {
  const Image panorama = sunny_panorama();
  const Prefilter prefilter(Panorama{panorama}, Axes::direct, 1 / 16.F, Prefilter::kFine);
  for (int level = 1; level <= 4; ++level) {
    const float alpha = level * level / 16.F;
    const Cubemap blurred = prefilter.blurred(alpha, 256 >> level, Axes::flip_x);
    const RelativeError error = prefilter_error(panorama, blurred, Axes::flip_x, alpha, 6);
    EXPECT_LT(error.mean, 0.01) << level;
    EXPECT_LT(error.largest, 0.04) << level;
  }
}

TEST(Prefilter, GivesTheHarmonicsOfAPolynomialSky) {
  const auto light = [](const glm::dvec3& d) {
    return glm::dvec3(2 + d.x + d.x * d.y, 2 + d.y + d.y * d.z + d.x * d.x - d.y * d.y,
                      2 + d.z + d.x * d.z + 3 * d.z * d.z - 1);
  };
  const Cubemap cubemap = resampled_cubemap(Panorama{panorama_of(256, light)}, Axes::direct, 64, Axes::flip_x);
  const Harmonics found = Prefilter(cubemap, Axes::flip_x, 1, Prefilter::kFine).harmonics();
  // A term's coefficient is one over the constant that makes it a unit basis function.
  const double one = 2 * std::sqrt(pi), linear = one / std::sqrt(3.0), product = one / std::sqrt(15.0);
  const std::array<glm::dvec3, 9> expected{{glm::dvec3(2 * one),
                                            {0, linear, 0},
                                            {0, 0, linear},
                                            {linear, 0, 0},
                                            {product, 0, 0},
                                            {0, product, 0},
                                            {0, 0, 2 * one / std::sqrt(5.0)},
                                            {0, 0, product},
                                            {0, 2 * product, 0}}};
  for (std::size_t i = 0; i < expected.size(); ++i) EXPECT_LT(gap(found[i], expected[i]), 0.005) << i;
}

}  // namespace
}  // namespace specula
