#include <fmt/core.h>

#include "render/studio.h"

namespace specula {
namespace {

class GlassTest : public Studio {
 protected:
  GlassTest() {
    paint("tilt.exr", 2, [](glm::vec2) { return glm::vec4(0.74, 0.68, 0.9, 1); });  // (0.48, 0.36, 0.8)
    paint("ramp.exr", 200, [](glm::vec2 uv) { return glm::vec4(uv, 0, 1); });
  }
};

/// A pane at a depth of 2 before a wall on which each pixel of the picture is 0.005 redder or greener than the last.
const std::string kPaneBeforeARamp = R"(
image.size = [100, 100]
camera.main = { position = [0, 0, 4], look_at = [0, 0, 0], fov = 90 }
material.wall = { type = "unlit", texture = "ramp.exr" }
material.pane = { type = "glass", amount = 1, normal_map = "tilt.exr", distortion = 50 }
object.wall = { shape = "quad", material = "wall", scale = 16 }
object.pane = { shape = "quad", material = "pane", position = [0, 0, 2], scale = 10 }
)";

/// How many pixels right and up of itself a pixel has read the ramp.
glm::vec3 offset_at(const Image& image, int x, int y) {
  const glm::vec2 read = (glm::vec2(color_at(image, x, y)) - 0.25F) * 2.F * static_cast<float>(image.width);
  return {read - glm::vec2(x + 0.5F, image.height - y - 0.5F), 0};
}

const std::string kPanesOnWhite = kFrontView + R"(
sky.color = 1
material.yellow = { type = "glass", amount = 1, color = [1, 1, 0] }
material.cyan = { type = "glass", amount = 1, color = [0, 1, 1] }
object.a = { shape = "quad", material = "yellow", position = [-0.25, 0, 1] }
object.b = { shape = "box", material = "cyan", position = [0.25, 0, -1] }
)";

TEST_F(GlassTest, TheOffsetIsTheTiltTimesDistortionOverDepth) {
  EXPECT_TRUE(is_near(offset_at(render(kPaneBeforeARamp), 30, 60), {12, 9, 0}, 0.15F));
  const Image doubled = render(load(kPaneBeforeARamp), [&](Shot& shot) {
    shot = camera_shot(load(kPaneBeforeARamp), glm::ivec2(200));
    shot.display.reset();
  });
  EXPECT_TRUE(is_near(offset_at(doubled, 60, 120), {24, 18, 0}, 0.3F));
  EXPECT_TRUE(is_near(offset_at(render(kPaneBeforeARamp, {"camera.main.ortho_height=8"}), 30, 60), {24, 18, 0}, 0.15F));
}

TEST_F(GlassTest, ARayStandsInOffThePictureWhereClassicSmears) {
  EXPECT_TRUE(is_near(offset_at(render(kPaneBeforeARamp), 97, 2), {12, 9, 0}, 0.15F));
  EXPECT_TRUE(is_near(offset_at(render(kPaneBeforeARamp, {"material.pane.blend=classic"}), 97, 2), {2, 2, 0}, 0.15F));
}

TEST_F(GlassTest, InAMirrorTheOffsetUsesTheUnfoldedDepth) {
  // The eye looks at a mirror 1 away, so its image is at z = 4 and the pane at a depth of 2, with x reversed.
  const Image image = render(kPaneBeforeARamp + R"(
    material.mirror.type = "mirror"
    object.mirror = { shape = "quad", material = "mirror", position = [0, 0, 3.25], scale = 10 })",
                             {"camera.main.position=[0,0,2.5]", "camera.main.look_at=[0,0,9]"});
  const glm::vec2 read = (glm::vec2(color_at(image, 30, 60)) - 0.25F) * 200.F;
  EXPECT_TRUE(is_near({read, 0}, {100 - (30.5 + 12), 39.5 + 9, 0}, 0.15F));
}

TEST_F(GlassTest, NothingInFrontLeaksIntoIt) {
  const std::string scene = R"(
    image.size = [100, 100]
    camera.main = { position = [0, 0, 4], look_at = [0, 0, 0] }
    texture.ripples.type = "noise"
    material.blue = { type = "unlit", color = [0, 0, 1] }
    material.red = { type = "unlit", color = [1, 0, 0] }
    material.pane = { type = "glass", normal_map = "ripples" }
    object.wall = { shape = "quad", material = "blue", position = [0, 0, -1], scale = 30 }
    object.bar = { shape = "box", material = "red", position = [0, 0, 1], rotation = [0, 0, 20], scale = [0.2, 9, 0.2] })";
  const std::string pane = "\nobject.pane = { shape = 'quad', material = 'pane', scale = 3 }";
  const auto is_reddish = [](glm::vec3 color) { return color.r > 0; };
  const int bar = count_pixels(render(scene), is_reddish);
  EXPECT_EQ(count_pixels(render(scene + pane), is_reddish), bar);
  EXPECT_GT(count_pixels(render(scene + pane, {"material.pane.blend=classic"}), is_reddish), bar + 20);
}

TEST_F(GlassTest, PanesStackInEitherOrder) {
  for (const Settings& settings :
       {Settings{}, {"object.a.position=[-0.25,0,-3]"}, {"image.effects=traced"}, {"image.depth=0"}}) {
    const Image image = render(kPanesOnWhite, settings);
    EXPECT_TRUE(is_near(front_color(image, 0, 0), {0, 1, 0}));
    EXPECT_TRUE(is_near(front_color(image, -0.5F, 0), {1, 1, 0}));
    EXPECT_TRUE(is_near(front_color(image, 0.5F, 0), {0, 1, 1}));
  }
}

TEST_F(GlassTest, MixesItsReflectionWithWhatIsBehindOnce) {
  const auto seen = [&](const std::string& keys, const std::string& effects) {
    const Scene scene = load(kFrontView + "object.box = { shape = 'box', material = 'glass' }\n" +
                                 "material.glass = { type = 'glass', " + keys + " }",
                             {"image.effects=" + effects});
    return color_at(render(under_compass_sky(scene)), 20, 20);
  };
  const glm::vec3 reflected = compass_color({0, 0, 1}), behind = compass_color({0, 0, -1});
  for (const std::string effects : {"raster", "traced"}) {
    EXPECT_TRUE(is_near(seen("color = 0.5, tint = [1, 0.8, 1]", effects),
                        0.05F * reflected + 0.9F * glm::vec3(1, 0.8, 1) * behind));
    EXPECT_TRUE(is_near(seen("amount = 'fresnel'", effects), 0.04F * reflected + 0.96F * behind));
  }
}

TEST_F(GlassTest, ATracedSlabShiftsTheViewBySnellsLaw) {
  const Image image = render(kPaneBeforeARamp + R"(
    material.slab = { type = "glass", amount = 1, effects = "traced" })",
                             {"camera.main.ortho_height=8", "object.pane.shape=box", "object.pane.material=slab",
                              "object.pane.scale=[2,3,1]", "object.pane.rotation=[0,30,0]"});
  // A slab 1 thick at 30 degrees moves a ray by sin(30 - 19.47) / cos(19.47) = 0.1938, which is 2.42 pixels.
  EXPECT_TRUE(is_near(offset_at(image, 52, 50), {-2.42, 0, 0}, 0.15F));
}

TEST_F(GlassTest, IndexOneIsInvisible) {
  const Settings ball{"object.pane.shape=sphere", "object.pane.scale=1.5", "object.pane.material=air",
                      "image.effects=traced"};
  const Image plain = render(kPaneBeforeARamp, {"object.pane.position=[0,0,9]"});
  EXPECT_TRUE(
      look_alike(render(kPaneBeforeARamp + "material.air = { type = 'glass', amount = 1, ior = 1 }", ball), plain));
  EXPECT_TRUE(look_alike(render(kPaneBeforeARamp + "material.air = { type = 'refract', ratio = 1 }", ball), plain));
}

TEST_F(GlassTest, TintsALightOncePerObject) {
  const Image image = render(kFrontView + R"(
    light.sun = { type = "directional", direction = [-3, 0, -4] }
    material.white.color = 1
    material.glass = { type = "glass", amount = 0.5, tint = [1, 0.6, 0.2] }
    object.wall = { shape = "quad", material = "white", scale = 4 }
    object.block = { shape = "box", material = "glass", position = [3, 0, 4] })");
  EXPECT_TRUE(is_near(front_color(image, 0, 0), 0.8F * glm::vec3(0.5, 0.3, 0.1)));
  EXPECT_TRUE(is_near(front_color(image, 0, 0.8F), glm::vec3(0.8)));
}

TEST_F(GlassTest, ALightTakesTheTintOfTheDarkestFaceThatItCrosses) {
  paint("mask.png", 2, [](glm::vec2 uv) { return glm::vec4(glm::vec3(uv.x < 0.5F ? 0.2F : 0.8F), 1); });
  const std::string corners = "v -9 -9 6\nv 9 -9 6\nv 0 9 6\nv -9 -9 7\nv 9 -9 7\nv 0 9 7\nvt 0.25 0.5\nvt 0.75 0.5\n";
  for (const char* faces : {"f 1/1 2/1 3/1\nf 4/2 5/2 6/2", "f 1/2 2/2 3/2\nf 4/1 5/1 6/1"}) {
    folder.write("panes.obj", corners + faces);
    const Image image = render(kFrontView + R"(
      light.sun = { type = "directional", direction = [0, 0, -1] }
      material.glass = { type = "glass", amount = 1, mask = "mask.png" }
      object.wall.shape = "quad"
      object.panes = { file = "panes.obj", material = "glass" })");
    EXPECT_TRUE(is_near(front_color(image, 0, 0), glm::vec3(0.8F * 0.2F))) << faces;
  }
}

TEST_F(GlassTest, LetsATransparentBackgroundThrough) {
  const Image image =
      render(kPanesOnWhite, {"image.transparent=true", "material.yellow.color=1", "material.yellow.amount=0.75"});
  EXPECT_NEAR(image.at(10, 20)[3], 0.25, 1e-4);
  EXPECT_TRUE(is_near(color_at(image, 10, 20), glm::vec3(1)));
}

TEST_F(GlassTest, WorksInABake) {
  const Scene scene = load(kPanesOnWhite);
  const Shot shot = face_shot({0, 0, 3}, 5, Axes::direct, 33);
  EXPECT_TRUE(is_near(color_at(std::get<Image>(Renderer(scene, {&shot, 1}).render(shot).picture), 16, 16), {0, 1, 0}));
}

}  // namespace
}  // namespace specula
