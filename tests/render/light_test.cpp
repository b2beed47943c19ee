#include <fmt/core.h>

#include <numbers>

#include "render/studio.h"

namespace specula {
namespace {

using LightTest = Studio;

const std::string kWall = kFrontView + R"(
material.it.color = 1
object.wall = { shape = "quad", material = "it", scale = 8 }
)";

TEST_F(LightTest, DiffuseIsColourTimesAmbientAndLightsPlusEmission) {
  const Image image = render(
      kWall + "light.sun = { type = 'directional', direction = [0, -3, -4], color = [1, 0.5, 0], intensity = 0.5 }",
      {"sky.ambient=0.1", "material.it.color=[0.5,1,1]", "material.it.emission=[0,0,2]"});
  EXPECT_TRUE(is_near(color_at(image, 3, 4), {0.25, 0.3, 2.1}));
}

TEST_F(LightTest, APointLightFallsOffWithTheSquareOfDistance) {
  const Image image = render(kWall + "light.bulb = { type = 'point', position = [0.025, 0.025, 1] }");
  EXPECT_TRUE(is_near(front_color(image, 0.025F, 0.025F), glm::vec3(1)));
  EXPECT_TRUE(is_near(front_color(image, 0.775F, 0.025F), glm::vec3(0.8 / (1.25 * 1.25))));
}

TEST_F(LightTest, ASpotFadesBetweenItsAnglesAsInGltf) {
  const Image image = render(kWall + R"(
    light.spot = { type = "spot", position = [0.025, 0.025, 1], direction = [0, 0, -1], inner_angle = 10, outer_angle = 42 })");
  const double cone =
      (0.8 - std::cos(glm::radians(42.0))) / (std::cos(glm::radians(10.0)) - std::cos(glm::radians(42.0)));
  EXPECT_TRUE(is_near(front_color(image, 0.025F, 0.025F), glm::vec3(1)));
  EXPECT_TRUE(is_near(front_color(image, 0.775F, 0.025F), glm::vec3(0.512 * cone * cone)));
  EXPECT_TRUE(is_near(front_color(image, -0.975F, 0.025F), glm::vec3(0)));
}

/// A blind behind the camera, whose edge is over x = 0.025.
const std::string kBlind = "object.blind = { shape = 'quad', position = [10.025, 0, 10], scale = 20 }\n";

TEST_F(LightTest, ShadowsCanBeTurnedOffByTheLightOrTheObject) {
  const std::string scene = kWall + kBlind + "light.sun = { type = 'directional', direction = [0, 0, -1] }";
  const Image image = render(scene);
  EXPECT_TRUE(is_near(color_at(image, 21, 9), glm::vec3(0)));
  EXPECT_TRUE(is_near(color_at(image, 20, 9), glm::vec3(0.5)));
  EXPECT_TRUE(is_near(color_at(render(scene, {"light.sun.shadows=false"}), 21, 9), glm::vec3(1)));
  EXPECT_TRUE(is_near(color_at(render(scene, {"object.blind.shadow=false"}), 21, 9), glm::vec3(1)));
}

TEST_F(LightTest, APenumbraIsTheShareOfTheDiscThatShowsWithoutNoise) {
  // Both lamps give a penumbra that reaches 0.5 to each side.
  for (const std::string lamp : {"type = 'directional', direction = [0, 0, -1], angle = 5.725",
                                 "type = 'point', position = [0.025, 0, 1010], radius = 50, intensity = 1020100"}) {
    const Image image = render(fmt::format("{}{}light.lamp = {{ {} }}", kWall, kBlind, lamp));
    for (int x = 0; x < 40; ++x) {
      const double edge = std::clamp((x - 20) / 10.0, -1.0, 1.0);
      const double share = (std::acos(edge) - edge * std::sqrt(1 - edge * edge)) / std::numbers::pi;
      ASSERT_TRUE(is_near(color_at(image, x, 20), glm::vec3(share), 0.025F)) << x;
      ASSERT_TRUE(is_near(color_at(image, x, 11), color_at(image, x, 20))) << x;
    }
  }
}

TEST_F(LightTest, ACoarseSmoothMeshHasNeitherAcneNorAFacetedTerminator) {
  std::string prism;
  for (int side = 0; side < 12; ++side) {
    const double x = std::sin(glm::radians(30.0 * side)), z = std::cos(glm::radians(30.0 * side));
    prism += fmt::format("v {0} -2 {1}\nv {0} 2 {1}\nvn {0} 0 {1}\n", x, z);
  }
  for (int side = 0; side < 12; ++side) {
    const int next = (side + 1) % 12;
    prism += fmt::format("f {0}//{4} {2}//{5} {3}//{5} {1}//{4}\n", 2 * side + 1, 2 * side + 2, 2 * next + 1,
                         2 * next + 2, side + 1, next + 1);
  }
  folder.write("prism.obj", prism);
  const std::string scene = kFrontView + R"(
    sky.ambient = 0.05
    light.sun = { type = "directional", direction = [-1, 0, -0.45] }
    object.prism.file = "prism.obj")";
  EXPECT_GT(
      psnr(render(scene, {"image.size=[200,200]"}), render(scene, {"image.size=[200,200]", "light.sun.shadows=false"})),
      45);
}

TEST_F(LightTest, OcclusionIsTheShareOfTheSkyBlockedWithinReach) {
  const Image image = render(kWall + "object.fence = { shape = 'quad', rotation = [0, 90, 0], scale = 8 }",
                             {"sky.color=1", "image.occlusion=0.8", "image.size=[200,200]"});
  for (int x = 106; x < 200; ++x) {
    // The blocked directions, dropped onto the floor, are the segment of the unit disc beyond distance / reach.
    const double edge = std::min((x - 99.5) / 100 / 0.8, 1.0);
    const double open = 1 - (std::acos(edge) - edge * std::sqrt(1 - edge * edge)) / std::numbers::pi;
    ASSERT_TRUE(is_near(color_at(image, x, 100), glm::vec3(open), 0.02F)) << x;
    ASSERT_TRUE(is_near(color_at(image, x, 103), color_at(image, x, 100), 0.005F)) << x;
  }
}

TEST_F(LightTest, ANarrowPenumbraIsFoundInEveryPixelThatItCrosses) {
  // The edge runs at 45 degrees, so each row of pixels is the one above it, moved by one.
  const Image image = render(kFrontView + R"(
    image.samples = 1
    light.sun = { type = "directional", direction = [0, 0, -1], angle = 0.5 }
    object.wall = { shape = "quad", scale = 4 }
    object.roof = { shape = "quad", position = [-2.85, -2.85, 6], rotation = [0, 0, 45], scale = 8 })");
  EXPECT_GT(count_pixels(image, [](glm::vec3 color) { return color.x > 0.01F && color.x < 0.79F; }), 35);
  for (int y = 1; y < 40; ++y) {
    for (int x = 1; x < 40; ++x)
      ASSERT_TRUE(is_near(color_at(image, x, y), color_at(image, x - 1, y - 1))) << x << ", " << y;
  }
}

}  // namespace
}  // namespace specula
