// Where surfaces touch each other or the eye. The sky is magenta and all else is green, so any red is a leak.
#include <fmt/core.h>

#include <random>

#include "render/studio.h"

namespace specula {
namespace {

using ContactTest = Studio;

const std::string kGreenUnderMagenta = R"(
image.size = [160, 90]
sky.color = [1, 0, 1]
texture.ripples.type = "noise"
material.green = { type = "unlit", color = [0, 1, 0] }
)";

int leaks(const Image& image) {
  return count_pixels(image, [](glm::vec3 color) { return color.r > 0; });
}

TEST_F(ContactTest, ShallowRippledWaterShowsItsBed) {
  EXPECT_EQ(leaks(render(kGreenUnderMagenta + R"(
    camera.main = { position = [1, 1.5, 4], look_at = [0, 0, 0], fov = 25 }
    material.water = { type = "glass", normal_map = "ripples", amount = 1 }
    object.bed = { shape = "plane", material = "green", scale = 100 }
    object.water = { shape = "plane", material = "water", position = [0, 0.01, 0], scale = 4 }
    object.pane = { shape = "quad", material = "water", position = [0, 0.5, 0] })")),
            0);
}

TEST_F(ContactTest, ARippledMirrorDoesNotSeeOutOfAClosedRoom) {
  EXPECT_EQ(leaks(render(kGreenUnderMagenta + R"(
    camera.main = { position = [1, 1, 1.5], look_at = [0, 0.5, -1] }
    material.mirror = { type = "mirror", normal_map = "ripples" }
    object.room = { shape = "box", material = "green", position = [0, 2, 0], scale = 4 }
    object.mirror = { shape = "quad", material = "mirror", position = [0, 1, -2], scale = [4, 2, 1] })")),
            0);
}

TEST_F(ContactTest, ARugAMillimetreAboveAKilometreOfMirrorShows) {
  EXPECT_EQ(leaks(render(kGreenUnderMagenta + R"(
    camera.main = { position = [0, 1, 0.5], look_at = [0, 0, 0] }
    material.mirror.type = "mirror"
    object.lake = { shape = "plane", material = "mirror", scale = 1000 }
    object.rug = { shape = "plane", material = "green", position = [0, 0.001, 0], scale = 5 })")),
            0);
}

TEST_F(ContactTest, AnEyeOnAFloorOrAMirrorSeesItEdgeOn) {
  const std::string ball = kGreenUnderMagenta + R"(
    material.mirror.type = "mirror"
    object.ball = { shape = "sphere", material = "green", position = [0, 0.5, 0] }
    camera.main = { position = [0, 0, 3], look_at = [0, 0.6, 0] }
  )";
  for (const std::string eye : {"[0,0,3]", "[1,0,3.9]", "[2,0,2]", "[0.3,0,1]"}) {
    for (const std::string material : {"green", "mirror"}) {
      const Settings settings{"camera.main.position=" + eye};
      const std::string floor =
          fmt::format("object.floor = {{ shape = 'plane', scale = 8, material = '{}' }}", material);
      EXPECT_TRUE(look_alike(render(ball + floor, settings), render(ball, settings))) << eye << material;
    }
  }
}

TEST_F(ContactTest, AnEyeAnywhereOnAFloorSeesNoneOfIt) {
  std::mt19937 engine(1);
  std::uniform_real_distribution<float> coordinate(-4, 4);
  const std::string floor = kGreenUnderMagenta + "object.floor = { shape = 'plane', scale = 8, material = 'green' }";
  for (int trial = 0; trial < 150; ++trial) {
    const glm::vec3 place{coordinate(engine), coordinate(engine), coordinate(engine)};
    const Image image =
        render(floor, {"image.size=[130,20]", fmt::format("camera.main.position=[{:f},0,{:f}]", place.x, place.z),
                       fmt::format("camera.main.look_at=[0,{:f},0]", place.y / 4)});
    ASSERT_EQ(leaks(image), 130 * 20) << trial;
  }
}

/// A ball at 15.26 degrees to the right, through traced glass.
const std::string kBallThroughGlass = R"(
image = { size = [201, 201], effects = "traced" }
camera.main = { position = [0, 0, 0], look_at = [0, 0, -1], fov = 90 }
material.glass = { type = "glass", amount = 1 }
material.white.type = "unlit"
object.ball = { shape = "sphere", material = "white", position = [3, 0, -11], scale = 0.5 }
)";

double column_of_ball(const Image& image) {
  double moment = 0, total = 0;
  for (int x = 0; x < image.width; ++x) {
    moment += (x + 0.5) * color_at(image, x, 100).r;
    total += color_at(image, x, 100).r;
  }
  return moment / total;
}

TEST_F(ContactTest, PanesInSeveralPlanesAreStillThin) {
  folder.write("panes.obj", "v -9 -9 -1\nv 9 -9 -1\nv 0 9 -1\nv 0 0 5\nv 1 0 5\nv 0 1 6\nf 1 2 3\nf 4 5 6\n");
  EXPECT_NEAR(column_of_ball(render(kBallThroughGlass + "object.house = { file = 'panes.obj', material = 'glass' }")),
              100.5 + 100.5 * 3 / 11, 0.3);
}

TEST_F(ContactTest, AnEyeInsideGlassSeesOutBySnellsLaw) {
  // tan(a) + 10 tan(asin(1.5 sin a)) = 3 where tan(a) = 0.184.
  EXPECT_NEAR(column_of_ball(render(kBallThroughGlass +
                                    "object.tank = { shape = 'box', material = 'glass', scale = [100, 100, 2] }")),
              100.5 + 100.5 * 0.184, 0.3);
}

}  // namespace
}  // namespace specula
