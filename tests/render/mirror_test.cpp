#include <fmt/core.h>

#include "render/large_mirrors.h"
#include "render/studio.h"

namespace specula {
namespace {

using MirrorTest = Studio;

/// Lit things with no symmetry, behind the camera at z = 4 or, for a side of -1, their mirror image in z = 0.
std::string things(int side) {
  return fmt::format(R"(
    image.size = [160, 120]
    sky.color = [0.2, 0.3, 0.5]
    camera.main = {{ position = [0.5, 0.8, 4], look_at = [0.1, 0.4, 0], fov = 20 }}
    light.sun = {{ type = "directional", direction = [-1, -2, {0}], intensity = 0.7 }}
    texture.tiles = {{ type = "checker", colors = [0.7, 0.3], count = 4 }}
    material.tiles.texture = "tiles"
    material.red.color = [0.8, 0.2, 0.1]
    object.floor = {{ shape = "plane", material = "tiles", position = [0, -0.8, {1}], scale = [6, 1, {2}] }}
    object.ball = {{ shape = "sphere", material = "red", position = [-1.4, -0.2, {1}] }}
    object.box = {{ shape = "box", position = [0.3, 0, {1}], rotation = [0, {3}, 0], scale = [0.6, 1.3, 0.6] }}
    )",
                     -0.4 * side, 7 * side, 4 * side, 25 * side);
}

const std::string kWallMirror = R"(
material.mirror.type = "mirror"
object.mirror = { shape = "quad", material = "mirror", scale = [3, 2.4, 1], shadow = false }
)";

/// kFrontView of a mirror that fills it, and shows a white sky.
const std::string kFacingMirror = kFrontView + R"(
sky = { color = 1, ambient = 0.5 }
material.mirror.type = "mirror"
object.mirror = { shape = "quad", material = "mirror", scale = 4 }
)";

TEST_F(MirrorTest, EqualsAWindowOnTheReflectedScene) {
  const Image window = render(things(-1), {"image.shade_every_sample=true"});
  EXPECT_TRUE(look_alike(render(things(1) + kWallMirror, {"image.shade_every_sample=true"}), window, 8));
  EXPECT_GT(psnr(render(things(1) + kWallMirror), render(things(-1))), 44);
}

TEST_F(MirrorTest, WholeTilesOfItShowWhatItsRaysWould) {
  const std::string scene = things(1) + kWallMirror + R"(
    material.mirror.tint = [0.9, 0.7, 0.5]
    material.hidden = { type = "unlit", color = [1, 0, 1] }
    object.wall = { shape = "box", material = "hidden", position = [0, 0, -0.5], scale = [9, 9, 1], shadow = false }
    object.rod = { shape = "box", position = [0.4, 0.1, 0], rotation = [10, 30, 0], scale = [0.05, 0.05, 2] })";
  for (Settings settings : {Settings{},
                            {"camera.main.ortho_height=2"},
                            {"camera.main.position=[0.5,0.8,4000]", "camera.main.fov=0.02"},
                            {"image.depth=0"}}) {
    settings.insert(settings.end(), {"image.size=[400,300]", "image.samples=1"});
    const Scene plain = load(scene, settings);
    const View view = camera_shot(plain).view;
    const World world = build_world(plain, {&view, 1});
    EXPECT_EQ(large_mirrors({world, {}, view}).size(), plain.image.depth > 0 ? 1 : 0);
    // Any light of its own, however faint, has a mirror shaded through its rays.
    settings.emplace_back("material.mirror.emission=1e-9");
    EXPECT_TRUE(look_alike(render(plain), render(scene, settings), 12)) << settings.front();
  }
}

TEST_F(MirrorTest, RasterEqualsTracedHoweverItIsPlaced) {
  folder.write("tilted.obj", "v -1 -1 0.1\nv 1 -1 -0.1\nv 1 1 -0.06\nv -1 1 0.14\nf 1 2 3 4\n");
  const std::string tilted =
      "material.mirror.type = 'mirror'\nobject.mirror = { file = 'tilted.obj', material = 'mirror' }";
  const std::vector<std::pair<std::string, Settings>> cases{{tilted, {}},
                                                            {kWallMirror, {"object.mirror.scale=[-3,2.4,1]"}},
                                                            {kWallMirror, {"object.mirror.rotation=[0,183,10]"}},
                                                            {kWallMirror, {"camera.main.ortho_height=2"}}};
  for (auto [mirror, settings] : cases) {
    const Scene scene = load(things(1) + mirror, settings);
    EXPECT_EQ(Renderer(scene, {}).counts().mirrors, 1);
    settings.emplace_back("image.effects=traced");
    EXPECT_TRUE(look_alike(render(scene), render(things(1) + mirror, settings), 8));
  }
}

TEST_F(MirrorTest, AnEyeOnItsPlaneSeesPastIt) {
  const Settings edge_on{"camera.main.position=[5,0.3,0]", "camera.main.look_at=[0,0.3,0]", "camera.main.fov=120"};
  EXPECT_TRUE(look_alike(render(things(1) + kWallMirror, edge_on), render(things(1), edge_on)));
}

TEST_F(MirrorTest, ShowsNothingOfWhatIsBehindItAndLeavesNoGap) {
  const std::string rod = kWallMirror + R"(
    image.size = [101, 101]
    sky.color = [0, 0, 1]
    camera.main = { position = [2, 0, 2], look_at = [0, 0, 0], fov = 20 }
    material.red = { type = "unlit", color = [1, 0, 0] }
    material.green = { type = "unlit", color = [0, 1, 0] }
    object.behind = { shape = "box", material = "red", position = [0, 0, -0.5], scale = [0.1, 0.1, 1] }
    object.before = { shape = "box", material = "green", position = [0, 0, 0.5], scale = [0.1, 0.1, 1] })";
  for (const Settings& settings : {Settings{}, {"material.mirror.resolution=[1024,1024]"}}) {
    const Image image = render(rod, settings);
    EXPECT_EQ(count_pixels(image, [](glm::vec3 color) { return color.r > 0; }), 0);
    for (int x = 20; x < 80; ++x) ASSERT_TRUE(is_near(color_at(image, x, 50), {0, 1, 0})) << x;
  }
}

TEST_F(MirrorTest, AVastFloorMirrorIsAsSharpAsTraced) {
  const std::string lake = things(-1) + R"(
    material.mirror = { type = "mirror", color = 0.8 }
    object.lake = { shape = "plane", material = "mirror", position = [0, -0.9, 0], scale = 100 })";
  const Settings low{"camera.main.position=[0,-0.85,4]", "camera.main.look_at=[0,-0.85,0]"};
  EXPECT_TRUE(look_alike(render(lake, low), render(lake, {low[0], low[1], "image.effects=traced"}), 8));
}

TEST_F(MirrorTest, ACardAndItsImageHaveTheSameToneMappedBytes) {
  const Scene scene = load(R"(
    image = { size = [40, 40], tonemap = "aces", exposure = 1 }
    camera.main = { position = [0, 0, 5], look_at = [0, 0, 0], ortho_height = 2 }
    material.card = { type = "unlit", color = 0.18 }
    material.mirror.type = "mirror"
    object.card = { shape = "box", material = "card", position = [-0.5, 0, 0], scale = 0.6 }
    object.mirror = { shape = "quad", material = "mirror", position = [0.5, 0, 0], rotation = [0, -45, 0] })");
  const Shot shot = camera_shot(scene);
  const auto bitmap = std::get<Bitmap>(Renderer(scene, {&shot, 1}).render(shot).picture);
  EXPECT_GT(*bitmap.at(10, 20), 100);
  EXPECT_EQ(*bitmap.at(10, 20), *bitmap.at(30, 20));
}

TEST_F(MirrorTest, WinsATieWithAWallThatNeitherShadowsItNorShowsInIt) {
  const std::string scene = things(1) + R"(
    material.mirror = { type = "mirror", amount = 0.6 }
    object.mirror = { shape = "quad", material = "mirror", rotation = [4, 5, 0], scale = 4 })";
  const std::string wall = "\nobject.wall = { shape = 'quad', material = 'red', rotation = [4, 5, 0], scale = 40 }";
  for (const Visibility visibility : {Visibility::raster, Visibility::packets}) {
    for (const Settings& settings : {Settings{}, {"material.mirror.resolution=[256,256]"}}) {
      const auto use = [&](Shot& shot) { shot.visibility = visibility; };
      EXPECT_TRUE(look_alike(render(load(scene + wall, settings), use), render(load(scene, settings), use), 8));
    }
  }
}

TEST_F(MirrorTest, MixesItsSurfaceAndItsViewByAmountMaskAndFresnel) {
  const auto seen = [&](const Settings& settings) { return front_color(render(kFacingMirror, settings), 0.3F, 0.3F); };
  EXPECT_TRUE(is_near(seen({"material.mirror.color=[1,0.5,0.2]"}), {1, 0.5, 0.2}));
  // 0.75 of the surface, 0.4 x 0.5, and 0.25 of the tinted sky.
  EXPECT_TRUE(
      is_near(seen({"material.mirror.color=0.4", "material.mirror.tint=[1,0.8,0]", "material.mirror.amount=0.25"}),
              {0.4, 0.35, 0.15}));
  const Settings fresnel{"material.mirror.color=0", "material.mirror.tint=1", "material.mirror.amount=fresnel"};
  EXPECT_TRUE(is_near(seen(fresnel), glm::vec3(0.04)));
  EXPECT_TRUE(is_near(seen({fresnel[0], fresnel[1], fresnel[2], "object.mirror.rotation=[60,0,0]"}),
                      glm::vec3(0.04 + 0.96 / 32)));
  paint("mask.png", 2, [](glm::vec2) { return glm::vec4(0.2, 0.2, 0.2, 1); });
  EXPECT_TRUE(is_near(seen({fresnel[0], fresnel[1], "material.mirror.mask=" + (folder / "mask.png").string()}),
                      glm::vec3(0.2)));
}

TEST_F(MirrorTest, FacingMirrorsRepeatToTheDepthAndThenShowTheSky) {
  const std::string pair =
      kFacingMirror + "object.other = { shape = 'quad', material = 'mirror', position = [0, 0, 6], scale = 4 }";
  for (const int depth : {0, 1, 5}) {
    const Image image = render(pair, {"material.mirror.color=0.8", fmt::format("image.depth={}", depth)});
    EXPECT_TRUE(is_near(color_at(image, 7, 9), glm::vec3(std::pow(0.8F, depth + 1)))) << depth;
  }
}

TEST_F(MirrorTest, EightFacingMirrorsAtDepthSixteenAgreeWithRays) {
  std::string hall = R"(
    image = { size = [96, 72], depth = 16 }
    sky.color = 0.4
    camera.main = { position = [0.4, 0.1, 1], look_at = [-1, 0, -2] }
    material.mirror = { type = "mirror", color = 0.95 }
    material.red = { type = "unlit", color = [1, 0, 0] }
    object.ball = { shape = "sphere", material = "red", position = [0.5, 0, -0.5], scale = 0.4 })";
  for (int side = 0; side < 8; ++side) {
    const double angle = glm::radians(45.0 * side);
    hall += fmt::format(
        "\nobject.m{} = {{ shape = 'quad', material = 'mirror', position = [{}, 0, {}], rotation = [0, {}, 0], scale = "
        "[2.4, 20, 1] }}",
        side, 3 * std::sin(angle), 3 * std::cos(angle), 45 * side);
  }
  EXPECT_GT(psnr(render(hall), render(hall, {"image.effects=traced"})), 44);
}

TEST_F(MirrorTest, ABoxIsSixMirrorsAndABallIsTraced) {
  EXPECT_EQ(Renderer(load(kFacingMirror, {"object.mirror.shape=box"}), {}).counts().mirrors, 6);
  const Scene ball = under_compass_sky(load(kFacingMirror, {"object.mirror.shape=sphere", "object.mirror.scale=2"}));
  EXPECT_EQ(Renderer(ball, {}).counts().mirrors, 0);
  const glm::vec3 normal(0.525, 0.275, std::sqrt(1 - 0.525 * 0.525 - 0.275 * 0.275));
  EXPECT_TRUE(
      is_near(front_color(render(ball), 0.525F, 0.275F), compass_color(glm::reflect({0, 0, -1}, normal)), 0.01F));
}

TEST_F(MirrorTest, ARenderTextureIsSofterTheSmallerItIs) {
  for (const std::string lens : {"camera.main.fov=20", "camera.main.ortho_height=1.5"}) {
    const Image sharp = render(things(1) + kWallMirror, {lens});
    const auto at = [&](int side) {
      return psnr(sharp,
                  render(things(1) + kWallMirror, {lens, fmt::format("material.mirror.resolution=[{0},{0}]", side)}));
    };
    EXPECT_GT(at(1024), 35) << lens;
    EXPECT_LT(at(48), 30) << lens;
  }
}

TEST_F(MirrorTest, NearOffsetClipsWhatIsCloseToIt) {
  const std::string scene = kFrontView + R"(
    sky.color = 1
    material.mirror.type = "mirror"
    material.red = { type = "unlit", color = [1, 0, 0] }
    object.mirror = { shape = "quad", material = "mirror", rotation = [0, 45, 0], scale = 4 }
    object.chip = { shape = "box", material = "red", position = [0.7, 0, 0], scale = 0.2 })";
  EXPECT_TRUE(is_near(front_color(render(scene), 0, 0), {1, 0, 0}));
  EXPECT_TRUE(is_near(front_color(render(scene, {"material.mirror.near_offset=0.7"}), 0, 0), {1, 1, 1}));
}

TEST_F(MirrorTest, ANormalMapShiftsItsViewByPixels) {
  paint("tilt.exr", 2, [](glm::vec2) { return glm::vec4(0.8, 0.5, 0.9, 1); });  // (0.6, 0, 0.8)
  const Image image =
      render(kFacingMirror + R"(
    material.black = { type = "unlit", color = 0 }
    object.card = { shape = "quad", material = "black", position = [5, 0, 6], scale = 10 })",
             {"material.mirror.normal_map=" + (folder / "tilt.exr").string(), "material.mirror.distortion=10"});
  // The card's edge, at column 20, is read from 6 pixels to the left of it.
  EXPECT_TRUE(is_near(color_at(image, 13, 5), glm::vec3(1)));
  EXPECT_TRUE(is_near(color_at(image, 14, 5), glm::vec3(0)));
}

TEST_F(MirrorTest, InnerViewsAreThoseOfTheMirrorsInSight) {
  const std::vector<InnerView> views = inner_views(load(things(1) + kWallMirror + R"(
    object.covered = { shape = "quad", material = "mirror", position = [0, 0.4, -1] })"));
  ASSERT_EQ(views.size(), 1);
  EXPECT_EQ(views[0].name, "mirror-mirror");
  EXPECT_TRUE(is_near(views[0].view.eye, {0.5, 0.8, -4}, 1e-9F));
  const glm::dvec4 ball = views[0].view.pixel_from_world() * glm::dvec4(-1.4, -0.2, 7, 1);
  const std::uint8_t* pixel = views[0].picture.at(static_cast<int>(ball.x / ball.z), static_cast<int>(ball.y / ball.z));
  EXPECT_GT(pixel[0], pixel[2] + 30);
}

const std::string kMonitor = kFrontView + R"(
sky.color = [0, 0, 1]
camera.spy = { position = [0, 0, 20], look_at = [0, 0, 10], ortho_height = 2 }
texture.feed = { type = "camera", camera = "spy", size = [64, 64] }
material.screen = { type = "unlit", texture = "feed" }
material.red = { type = "unlit", color = [1, 0, 0] }
object.screen = { shape = "quad", material = "screen", scale = 2 }
)";

TEST_F(MirrorTest, ACameraTextureShowsItsCameraAndCanBeFlipped) {
  const std::string scene = kMonitor + "object.card = { shape = 'quad', material = 'red', position = [0.5, 0.5, 10] }";
  EXPECT_TRUE(is_near(front_color(render(scene), 0.5F, 0.5F), {1, 0, 0}));
  EXPECT_TRUE(is_near(front_color(render(scene), -0.5F, 0.5F), {0, 0, 1}));
  EXPECT_TRUE(
      is_near(front_color(render(scene, {"texture.feed.flip_x=true", "image.depth=1"}), -0.5F, 0.5F), {1, 0, 0}));
  EXPECT_TRUE(
      is_near(front_color(render(scene, {"texture.feed.flip_x=true", "image.depth=1"}), 0.5F, 0.5F), {0, 0, 1}));
}

TEST_F(MirrorTest, AScreenThatSeesItselfRepeatsToTheDepth) {
  EXPECT_TRUE(
      is_near(color_at(render(kMonitor, {"material.screen.color=0.5", "image.depth=3"}), 20, 20), {0, 0, 0.0625}));
}

}  // namespace
}  // namespace specula
