#include <fmt/core.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <random>

#include "render/studio.h"

namespace specula {
namespace {

const std::string kYard = R"(
image.size = [200, 150]
sky.color = [0.2, 0.3, 0.5]
camera.main = { position = [1.5, 1.2, 4], look_at = [0, 0.5, 0] }
light.sun = { type = "directional", direction = [-1, -2, -0.6], intensity = 0.7 }
texture.tiles = { type = "checker", colors = [0.7, 0.3], count = 30 }
texture.ripples = { type = "noise", size = 64 }
material.tiles.texture = "tiles"
material.red.color = [0.8, 0.2, 0.1]
material.mirror = { type = "mirror", color = 0.9 }
material.pane = { type = "glass", normal_map = "ripples", color = [0.8, 1, 0.9] }
object.floor = { shape = "plane", material = "tiles", scale = 30 }
object.ring = { shape = "torus", material = "red", position = [-0.8, 0.6, 0], rotation = [60, 0, 20] }
object.box = { shape = "box", position = [0.7, 0.32, 0.2], rotation = [0, 25, 0], scale = 0.6 }
object.mirror = { shape = "quad", material = "mirror", position = [0, 1, -1], scale = [3, 2, 1] }
object.pane = { shape = "quad", material = "pane", position = [0, 0.7, 1.5], scale = 0.8 }
)";

using VisibilityTest = Studio;

std::function<void(Shot&)> by(Visibility visibility) {
  return [=](Shot& shot) { shot.visibility = visibility; };
}

const std::string kWhiteGrid = R"(
material.white.type = "unlit"
object.grid = { file = "grid.obj", material = "white" }
)";

bool is_not_white(glm::vec3 color) { return color.x < 0.9999F; }

TEST_F(VisibilityTest, RasterAndPacketsGiveTheSamePicture) {
  for (const Settings& settings :
       {Settings{}, {"camera.main.ortho_height=3"}, {"camera.main.near=3.9"}, {"image.samples=5"}}) {
    const Scene scene = load(kYard, settings);
    EXPECT_TRUE(look_alike(render(scene, by(Visibility::raster)), render(scene, by(Visibility::packets)), 15))
        << testing::PrintToString(settings);
  }
}

TEST_F(VisibilityTest, RandomTrianglesRoundTheEyeAgreeWithRays) {
  std::mt19937 engine(11);
  std::uniform_real_distribution<float> coordinate(-3, 3), shade(0, 1);
  std::string soup;
  for (int corner = 0; corner < 3 * 40; ++corner) {
    soup += "v";
    for (int value = 0; value < 6; ++value) soup += fmt::format(" {}", value < 3 ? coordinate(engine) : shade(engine));
    soup += corner % 3 == 2 ? "\nf -1 -2 -3\n" : "\n";
  }
  folder.write("grid.obj", soup);
  for (int trial = 0; trial < 12; ++trial) {
    const Scene scene = load(kWhiteGrid + fmt::format(R"(
      image = {{ size = [96, 70], samples = 1 }}
      camera.main = {{ position = [{}, 0.3, 0.1], look_at = [0.2, {}, 4], fov = 110 }})",
                                                      coordinate(engine), coordinate(engine)));
    ASSERT_TRUE(look_alike(render(scene, by(Visibility::raster)), render(scene, by(Visibility::packets)), 2)) << trial;
  }
}

TEST_F(VisibilityTest, NoSampleFallsBetweenTriangles) {
  std::mt19937 engine(5);
  std::uniform_real_distribution<float> jitter(-0.004F, 0.004F);
  const std::vector<std::function<glm::vec3(glm::vec2)>> grids{
      [](glm::vec2 point) { return glm::vec3(point * 2.5F, 0); },  // Corners and edges on the pixels' centres.
      [&](glm::vec2 point) {
        return glm::vec3{point.x * 2 + jitter(engine), point.y * 2 + jitter(engine), jitter(engine)};
      }};
  for (const auto& grid : grids) {
    folder.write("grid.obj", grid_obj(200, grid));
    for (const int samples : {1, 4, 16}) {
      const Scene scene =
          load(kFrontView + kWhiteGrid, {fmt::format("image.samples={}", samples), "image.size=[200,200]"});
      EXPECT_EQ(count_pixels(render(scene, by(Visibility::raster)), is_not_white), 0);
    }
  }
}

TEST_F(VisibilityTest, ASampleOnAnEdgeBelongsToTheRightOrBelow) {
  // The quad's edges run through the centres of columns and rows 10 and 30.
  const Image image = render(kFrontView + R"(
    material.white.type = "unlit"
    object.quad = { shape = "quad", material = "white", position = [0.025, -0.025, 0] })",
                             {"image.samples=1"});
  EXPECT_EQ(count_pixels(image, is_not_white), 40 * 40 - 20 * 20);
  EXPECT_TRUE(is_near(color_at(image, 10, 10), glm::vec3(1)));
  EXPECT_TRUE(is_near(color_at(image, 30, 29) + color_at(image, 29, 30), glm::vec3(0)));
}

TEST_F(VisibilityTest, CoverageIsRightInTheFarCornerOfTheLargestPicture) {
  folder.write("grid.obj", grid_obj(3, [](glm::vec2 point) { return glm::vec3(point, 0); }));
  // The grid ends half a pixel into column 16,380.
  const Scene scene = load(kWhiteGrid + R"(
    image.size = [16384, 16384]
    camera.main = { position = [0.00042724609375, 0, 1], look_at = [0.00042724609375, 0, 0], fov = 90 })");
  const Image corner = render(scene, [](Shot& shot) { shot.region = {{16284, 16284}, {100, 100}}; });
  EXPECT_EQ(count_pixels(corner, is_not_white), 4 * 100);
  EXPECT_TRUE(is_near(color_at(corner, 96, 99), glm::vec3(0.5)));
}

TEST_F(VisibilityTest, ARegionHasTheWholePicturesPixels) {
  const Scene scene = load(kYard, {"image.occlusion=0.5"});
  for (const Visibility visibility : {Visibility::raster, Visibility::packets}) {
    const Image whole = render(scene, by(visibility));
    const Image part = render(scene, [&](Shot& shot) {
      shot.visibility = visibility;
      shot.region = {{70, 63}, {61, 40}};
    });
    for (int y = 0; y < part.height; ++y) ASSERT_TRUE(std::equal(part.at(0, y), part.at(61, y), whole.at(70, 63 + y)));
  }
}

TEST_F(VisibilityTest, EveryThreadCountGivesTheSameFloats) {
  const Scene scene = load(kYard, {"image.occlusion=0.5", "light.sun.angle=5"});
  const tbb::global_control most(tbb::global_control::max_allowed_parallelism, 7);
  const auto with = [&](int threads) { return tbb::task_arena(threads).execute([&] { return render(scene); }); };
  const Image one = with(1);
  EXPECT_TRUE(one == with(2));
  EXPECT_TRUE(one == with(7));
}

TEST_F(VisibilityTest, ShadingOncePerPixelMatchesTheReference) {
  EXPECT_GT(psnr(render(kYard, {"image.size=[640,480]"}),
                 render(kYard, {"image.size=[640,480]", "image.shade_every_sample=true"})),
            44);
}

TEST_F(VisibilityTest, ASpheresSilhouetteIsRoundAtAnySize) {
  // The radius is 8,000 pixels, and the region spans a 30th of a turn of the rim.
  const Scene scene = load(R"(
    image = { size = [16384, 16384], samples = 16 }
    camera.main = { position = [0, 0, 5], look_at = [0, 0, 0], ortho_height = 1.024 }
    material.white.type = "unlit"
    object.ball = { shape = "sphere", material = "white", rotation = [20, 30, 0] })");
  const Image rim = render(scene, [](Shot& shot) { shot.region = {{8192, 180}, {1600, 200}}; });
  for (int x = 0; x < rim.width; ++x) {
    double covered = 0;
    for (int y = 0; y < rim.height; ++y) covered += color_at(rim, x, y).x;
    ASSERT_NEAR(8192 - 380 + covered, std::sqrt(8000.0 * 8000 - (x + 0.5) * (x + 0.5)), 0.5) << x;
  }
}

TEST_F(VisibilityTest, AWhiteDiscStaysWhiteOnATransparentBackground) {
  const Image image = render(kFrontView + R"(
    material.white.type = "unlit"
    object.disc = { shape = "disc", material = "white", scale = 1.7 })",
                             {"image.transparent=true", "sky.color=[1,0,0]"});
  int partly_covered = 0;
  for (std::size_t at = 0; at < image.values.size(); at += 4) {
    if (image.values[at + 3] == 0) continue;
    ASSERT_TRUE(is_near({image.values[at], image.values[at + 1], image.values[at + 2]}, glm::vec3(1)));
    partly_covered += image.values[at + 3] < 1 ? 1 : 0;
  }
  EXPECT_GT(partly_covered, 50);
  EXPECT_EQ(image.at(0, 0)[3], 0);
}

TEST_F(VisibilityTest, SizeAndPlaceDoNotChangeThePicture) {
  const auto at = [&](double size, double x) {
    return render(fmt::format(R"(
      image.size = [120, 90]
      sky.color = 0.2
      camera.main = {{ position = [{1}, {2}, {3}], look_at = [{1}, 0, 0] }}
      light.sun = {{ type = "directional", direction = [-1, -1, -0.3] }}
      object.floor = {{ shape = "plane", position = [{1}, -{0}, 0], rotation = [3, 10, 2], scale = {3} }}
      object.ball = {{ shape = "sphere", position = [{1}, 0, 0], scale = {0} }})",
                              size, x, 2 * size, 4 * size));
  };
  const Image usual = at(1, 0);
  EXPECT_TRUE(look_alike(at(1e-3, 0), usual, 3));
  EXPECT_TRUE(look_alike(at(1e4, 0), usual, 3));
  EXPECT_TRUE(look_alike(at(1, 1e7), usual, 3));
}

}  // namespace
}  // namespace specula
