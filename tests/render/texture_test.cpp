#include <fmt/core.h>

#include "render/studio.h"

namespace specula {
namespace {

class TextureTest : public Studio {
 protected:
  Image exported(const std::string& keys) const {
    return texture_image(load(kFrontView + "object.a.shape = 'box'\ntexture.it = { " + keys + " }"), 0);
  }
};

/// A quad that fills kFrontView.
const std::string kCard = kFrontView + "object.card = { shape = 'quad', material = 'it', scale = 2 }\n";
const std::string kRakingLight = "light.sun = { type = 'directional', direction = [-2, -1, -2], shadows = false }\n";

TEST_F(TextureTest, OneTexelToAPixelComesOutUnchanged) {
  paint("it.png", 40, [](glm::vec2 uv) { return glm::vec4(uv, static_cast<int>(uv.x * 40) % 2, 1); });
  const Bitmap shown = to_display(render(kCard + "material.it = { type = 'unlit', texture = 'it.png' }"));
  for (int at = 0; at < 40; ++at) {
    const auto ramp = static_cast<int>(std::lround(255 * (at + 0.5) / 40));
    ASSERT_EQ(glm::ivec3(shown.at(at, 39 - at)[0], shown.at(at, 39 - at)[1], shown.at(at, 39 - at)[2]),
              glm::ivec3(ramp, ramp, at % 2 * 255));
  }
}

TEST_F(TextureTest, FilteringIsInLinearLight) {
  paint("it.png", 512, [](glm::vec2 uv) { return glm::vec4(glm::vec3(static_cast<int>(uv.x * 512) % 2), 1); });
  EXPECT_TRUE(is_near(color_at(render(kCard + "material.it = { type = 'unlit', texture = 'it.png' }"), 9, 9),
                      glm::vec3(0.5), 0.01F));
}

TEST_F(TextureTest, WrapModesScaleAndOffsetApply) {
  paint("it.exr", 100, [](glm::vec2 uv) { return glm::vec4(uv, 0, 1); });
  const auto read = [&](const std::string& wrap) {
    // The pixel's centre is at UV (0.7625, 0.2375), and so reads (1.625, -0.25).
    return color_at(
        render(kCard + "material.it = { type = 'unlit', texture = 't', uv_scale = [2, 4], uv_offset = [0.1, -1.2] }\n" +
               "texture.t = { type = 'image', file = 'it.exr', wrap = '" + wrap + "' }"),
        30, 30);
  };
  EXPECT_TRUE(is_near(read("repeat"), {0.625, 0.75, 0}, 0.02F));
  EXPECT_TRUE(is_near(read("mirror"), {0.375, 0.25, 0}, 0.02F));
  EXPECT_TRUE(is_near(read("clamp"), {1, 0, 0}, 0.06F));
}

TEST_F(TextureTest, ACheckerStartsWithItsFirstColourAndStaysSharp) {
  const Image image = render(kCard + R"(
    texture.board = { type = "checker", colors = [[1, 0, 0], [0, 0, 1]], count = 5 }
    material.it = { type = "unlit", texture = "board" })");
  EXPECT_TRUE(is_near(color_at(image, 7, 39), {1, 0, 0}));
  EXPECT_TRUE(is_near(color_at(image, 8, 39), {0, 0, 1}));
  EXPECT_TRUE(is_near(color_at(image, 0, 31), {0, 0, 1}));
}

TEST_F(TextureTest, ACheckerFloorHasNeitherMoireNorNeedlessBlurEvenInAMirror) {
  const std::string floor = R"(
    image.size = [160, 120]
    camera.main = { position = [0, 1, 0], look_at = [3, 0.2, -10] }
    texture.board = { type = "checker", count = 2000 }
    material.it = { type = "unlit", texture = "board" }
    material.mirror.type = "mirror"
    object.floor = { shape = "plane", material = "it", scale = 1000 })";
  for (const std::string mirror :
       {"", "\nobject.mirror = { shape = 'quad', material = 'mirror', position = [0, 0, -1], scale = 9 }"}) {
    const Image image = render(floor + mirror);
    EXPECT_GT(psnr(image, render(floor + mirror, {"image.samples=256", "image.shade_every_sample=true"})), 30);
    for (int x = 0; x < 160; ++x) ASSERT_TRUE(is_near(color_at(image, x, 51), glm::vec3(0.5), 0.03F)) << x;
  }
}

TEST_F(TextureTest, AnImageStaysSharpAtGrazingAngles) {
  // Stripes that run away from the eye, on a card so steep that a pixel spans ten texels along them.
  paint("it.png", 64, [](glm::vec2 uv) { return glm::vec4(glm::vec3(static_cast<int>(uv.x * 16) % 2), 1); });
  const Image image = render(kCard + "material.it = { type = 'unlit', texture = 'it.png' }",
                             {"object.card.rotation=[84,0,0]", "image.size=[64,64]"});
  EXPECT_TRUE(is_near(color_at(image, 2, 32), glm::vec3(0), 0.02F));
  EXPECT_TRUE(is_near(color_at(image, 6, 32), glm::vec3(1), 0.02F));
}

TEST_F(TextureTest, ADomesNormalMapIsLitAsARealDome) {
  paint("dome.png", 256, [](glm::vec2 uv) {
    const glm::vec2 point = uv * 2.F - 1.F;
    return glm::vec4(glm::vec3(point, std::sqrt(std::max(1 - glm::dot(point, point), 0.F))) * 0.5F + 0.5F, 1);
  });
  folder.write("mirrored.obj",
               "v -.5 -.5 0\nv .5 -.5 0\nv .5 .5 0\nv -.5 .5 0\nvt 1 0\nvt 0 0\nvt 0 1\nvt 1 1\nf 1/1 2/2 3/3 4/4\n");
  const std::string mapped = kRakingLight + "material.it.normal_map = 'dome.png'\n";
  const Image dome = render(kCard + kRakingLight + "material.it.color = 1", {"object.card.shape=sphere"});
  for (const Image& image :
       {render(kCard + mapped), render(kCard + mapped, {"object.card.scale=[-2,2,2]"}),
        render(kCard + mapped, {"object.card.rotation=[0,0,90]"}),
        render(kCard + mapped, {"material.it.uv_scale=[1,-1]"}),
        render(kFrontView + mapped + "object.card = { file = 'mirrored.obj', material = 'it', scale = 2 }")}) {
    for (const glm::vec2 point : {glm::vec2(0.5, 0.1), {-0.4, 0.3}, {0.1, -0.6}}) {
      EXPECT_TRUE(is_near(front_color(image, point.x, point.y), front_color(dome, point.x, point.y), 0.015F));
    }
  }
  EXPECT_TRUE(is_near(front_color(render(kCard + mapped, {"material.it.normal_flip_y=true"}), 0.125F, 0.625F),
                      front_color(dome, 0.125F, -0.625F), 0.015F));
}

TEST_F(TextureTest, TheFlatNormalMapIsAsNoMapEvenWhenItIsAlsoTheColour) {
  paint("flat.png", 4, [](glm::vec2) { return glm::vec4(128, 128, 255, 255) / 255.F; });
  const std::string scene = kCard + kRakingLight + "material.it.texture = 'flat.png'\n";
  EXPECT_TRUE(is_near(color_at(render(scene), 5, 5), glm::vec3(0.2158, 0.2158, 1) * (2.F / 3)));
  EXPECT_TRUE(is_near(color_at(render(scene + "material.it.normal_map = 'flat.png'"), 5, 5),
                      color_at(render(scene), 5, 5), 1e-6F));
}

TEST_F(TextureTest, AGreyNormalMapIsAHeightField) {
  paint("slope.exr", 64, [](glm::vec2 uv) { return glm::vec4(glm::vec3(0.5F * uv.x + 0.25F * uv.y), 1); });
  const Image image = render(kCard + kRakingLight + "material.it = { normal_map = 'slope.exr', normal_strength = 20 }");
  EXPECT_TRUE(is_near(color_at(image, 20, 20),
                      glm::vec3(glm::dot(glm::normalize(glm::vec3(-0.5, -0.25, 1)), glm::vec3(2, 1, 2) / 3.F)), 0.01F));
}

TEST_F(TextureTest, ACutOutShowsAndLightsWhatIsBehindItsHoles) {
  paint("leaf.png", 40, [](glm::vec2 uv) { return glm::vec4(0, 1, 0, uv.x < 0.5F ? 1 : 0); });
  const Scene scene = load(kCard + R"(
    light.sun = { type = "directional", direction = [-3, 0, -4] }
    material.it = { type = "unlit", texture = "leaf.png", alpha_mode = "mask" }
    material.white.color = 1
    object.wall = { shape = "quad", material = "white", position = [0, 0, -0.4], scale = 4 })",
                           {"object.card.scale=[-2,2,2]"});
  for (const Visibility visibility : {Visibility::raster, Visibility::packets}) {
    const Image image = render(scene, [&](Shot& shot) { shot.visibility = visibility; });
    EXPECT_TRUE(is_near(front_color(image, 0.5F, 0), {0, 1, 0}));
    EXPECT_TRUE(is_near(front_color(image, -0.15F, 0), glm::vec3(0)));
    EXPECT_TRUE(is_near(front_color(image, -0.5F, 0), glm::vec3(0.8)));
  }
}

TEST_F(TextureTest, BlendingPassesItsShareOfTheViewAndOfTheLight) {
  const Image image = render(kCard + R"(
    light.sun = { type = "directional", direction = [0, 0, -1] }
    material.it = { type = "unlit", color = [1, 0, 0], alpha_mode = "blend", alpha = 0.25 }
    material.white.color = 1
    object.wall = { shape = "quad", material = "white", position = [0, 0, -1], scale = 4 })");
  EXPECT_EQ(count_pixels(image, [](glm::vec3 color) { return is_near(color, glm::vec3(0.25, 0, 0) + 0.75F * 0.75F); }),
            40 * 40);
}

TEST_F(TextureTest, AOneSidedSurfaceIsSeenOnlyFromItsFront) {
  const std::vector<std::pair<Settings, float>> cases{{{}, 1},
                                                      {{"object.card.rotation=[0,180,0]"}, 0},
                                                      {{"object.card.scale=[-2,2,2]"}, 1},
                                                      {{"object.card.scale=[2,2,-2]"}, 0}};
  for (const auto& [settings, expected] : cases) {
    Scene scene = load(kCard + "material.it.type = 'unlit'", settings);
    scene.materials[scene.objects[0].materials[0].value_or(0)].two_sided = false;
    for (const Visibility visibility : {Visibility::raster, Visibility::packets}) {
      EXPECT_TRUE(is_near(color_at(render(scene, [&](Shot& shot) { shot.visibility = visibility; }), 9, 20),
                          glm::vec3(expected)));
    }
  }
}

TEST_F(TextureTest, CirclesFollowTheirFormula) {
  const Image image = exported("type = 'circles', size = 100, blur = 4");
  const auto texel = [&](int x, int y) { return color_at(image, x, 99 - y); };
  EXPECT_TRUE(is_near(texel(25, 85), glm::vec3(0)));
  // Half way through the blur s is 0.5, so a quarter of the disc's colour is left.
  EXPECT_TRUE(is_near(texel(25, 87), glm::vec3(0.75)));
  EXPECT_TRUE(is_near(texel(13, 50), glm::vec3(0.75)));
  EXPECT_TRUE(is_near(texel(25, 89), glm::vec3(1)));
}

TEST_F(TextureTest, NoiseTilesAndFollowsItsSeed) {
  const Image image = exported("type = 'noise', size = 256, frequency = 3");
  for (int at = 0; at < 256; ++at) {
    ASSERT_TRUE(is_near(color_at(image, 255, at), color_at(image, 0, at), 0.03F));
    ASSERT_TRUE(is_near(color_at(image, at, 255), color_at(image, at, 0), 0.03F));
  }
  EXPECT_LT(psnr(image, exported("type = 'noise', size = 256, frequency = 3, seed = 1")), 25);
}

}  // namespace
}  // namespace specula
