#include <fmt/core.h>

#include "render/studio.h"

namespace specula {
namespace {

/// A quad turned so that its normal is (0.5, 0, 0.866), with n.v = 0.866.
const std::string kTurnedQuad = kFrontView + R"(
object.quad = { shape = "quad", material = "it", rotation = [0, 30, 0], scale = 4 }
)";
const glm::vec3 kReflected = compass_color({0.866, 0, 0.5});

class LookUpTest : public Studio {
 protected:
  glm::vec3 seen(const std::string& keys, const Settings& settings = {}, const std::string& more = "") const {
    return color_at(render(under_compass_sky(load(kTurnedQuad + "material.it = { " + keys + " }\n" + more, settings))),
                    20, 20);
  }
};

TEST_F(LookUpTest, ReflectRefractAndFresnelFollowTheirFormulas) {
  for (const Settings& settings : {Settings{"sky.ambient=0.5"}, {"sky.ambient=0.5", "image.effects=traced"}}) {
    EXPECT_TRUE(is_near(seen("type = 'reflect'", settings), kReflected));
    EXPECT_TRUE(is_near(seen("type = 'reflect', color = [1, 0.5, 0.2], amount = 0.25", settings),
                        glm::vec3(1, 0.5, 0.2) * (0.375F + 0.25F * kReflected)));
    // From 30 degrees to asin(0.667 x 0.5) = 19.48, which is 10.52 off the axis.
    EXPECT_TRUE(is_near(seen("type = 'refract'", settings), compass_color({-0.1826, 0, -0.9832})));
    EXPECT_TRUE(is_near(seen("type = 'refract', ratio = 2.5", settings), kReflected));
    const float k = 0.3F + 0.7F * std::pow(1 - 0.866F, 5.F);
    EXPECT_TRUE(is_near(seen("type = 'fresnel', scale = 0.3, color = 0.4", settings), (1 - k) * 0.2F + k * kReflected));
  }
}

TEST_F(LookUpTest, TheClassicBlendAddsAmbientAndShadowsTheLookUp) {
  const std::string keys = "type = 'reflect', blend = 'classic', color = 0.5, amount = 0.25";
  const std::string lights = R"(
    sky.ambient = 0.1
    light.dim = { type = "directional", direction = [0, 0, -1], intensity = 0.2, shadows = false }
    light.sun = { type = "directional", direction = [-0.5, 0, -0.866], intensity = 0.8 })";
  const glm::vec3 others(0.1F + 0.75F * 0.5F * 0.2F * 0.866F);
  EXPECT_TRUE(is_near(seen(keys, {}, lights), others + 0.75F * 0.5F * 0.8F + 0.25F * kReflected));
  EXPECT_TRUE(is_near(seen(keys, {}, lights + "\nobject.cloud = { shape = 'box', position = [5, 0, 8.66] }"), others));
}

TEST_F(LookUpTest, TheSkyTurnsAsAnObjectDoes) {
  // Turned by 90 degrees, the sky's +Z has gone to +X.
  EXPECT_TRUE(is_near(seen("type = 'reflect'", {"sky.rotation=90", "sky.intensity=2"}),
                      2.F * compass_color({-0.5, 0, 0.866}), 0.003F));
}

TEST_F(LookUpTest, AmbientLightIsTheSkysCosineWeightedMean) {
  // The mean of d about n is 2/3 n.
  EXPECT_TRUE(is_near(seen("color = 1"), 0.5F + glm::vec3(0.5, 0, 0.866) / 3.F, 0.005F));
}

TEST_F(LookUpTest, ACubemapOfSixColoursHasNoStepOnABall) {
  for (int face = 0; face < kCubeFaces; ++face) {
    paint(fmt::format("sky/{}.exr", kFaceNames[face]), 2,
          [&](glm::vec2) { return glm::vec4((face + 1) & 1, (face + 1) >> 1 & 1, (face + 1) >> 2, 1); });
  }
  const Image image = render(kFrontView + R"(
    sky.faces = "sky"
    material.chrome.type = "reflect"
    object.ball = { shape = "sphere", material = "chrome", scale = 3.2 })",
                             {"image.size=[200,200]", "image.samples=1"});
  for (int at = 0; at < 199 * 199; ++at) {
    const int x = at % 199, y = at / 199;
    ASSERT_TRUE(is_near(color_at(image, x + 1, y), color_at(image, x, y), 0.08F));
    ASSERT_TRUE(is_near(color_at(image, x, y + 1), color_at(image, x, y), 0.08F));
  }
  EXPECT_FALSE(is_near(color_at(image, 100, 100), color_at(image, 190, 100), 0.5F));
}

/// A flat piece of chrome, off-centre in a room whose walls are painted with their UVs.
const std::string kRoom = R"(
image.size = [60, 60]
camera.main = { position = [1, 0.4, 1.5], look_at = [0.5, 0, -1], fov = 25 }
material.walls = { type = "unlit", texture = "ramp.exr" }
material.chrome.type = "reflect"
object.room = { shape = "box", material = "walls", scale = [6, 4, 5] }
object.plate = { shape = "quad", material = "chrome", position = [0.5, 0, -1], scale = 2 }
)";

TEST_F(LookUpTest, ABoxProjectedProbeEqualsRaysInItsRoomAndAPlainOneDoesNot) {
  paint("ramp.exr", 64, [](glm::vec2 uv) { return glm::vec4(uv, 0.2, 1); });
  const Image traced = render(kRoom, {"image.effects=traced"});
  const std::string probe = "probe.room = { position = [-1, 0.5, 0.3], size = 128 }\n";
  const std::string box = "probe.room.box=[[-3,-2,-2.5],[3,2,2.5]]";
  // The probe blurs the room's edges, so a tenth of the pixels may differ.
  EXPECT_TRUE(look_alike(render(kRoom + probe, {box, "material.chrome.cubemap=room"}), traced, 360));
  EXPECT_FALSE(look_alike(render(kRoom + probe, {"material.chrome.cubemap=room"}), traced, 3000));
  // With no name, the smallest box that holds the surface is chosen.
  EXPECT_TRUE(look_alike(
      render(kRoom + probe + "probe.all = { position = [0, 0, 9], box = [[-9, -9, -9], [9, 9, 19]] }", {box}), traced,
      360));
}

TEST_F(LookUpTest, AProbeDoesNotSeeWhatNamesItOrWhatItHides) {
  const std::string scene = kFrontView + R"(
    sky.color = [0, 0, 1]
    material.red = { type = "unlit", color = [1, 0, 0] }
    material.chrome = { type = "reflect", cubemap = "own", tint = 0.5 }
    probe.named.position = [0, 0, 0]
    object.ball = { shape = "sphere", material = "chrome" }
    object.card = { shape = "quad", material = "red", position = [0, 0, 6], scale = 6 })";
  const auto centre = [&](const Settings& settings) { return color_at(render(scene, settings), 20, 20); };
  EXPECT_TRUE(is_near(centre({}), {0.5, 0, 0}));
  EXPECT_TRUE(is_near(centre({"material.chrome.cubemap=sky"}), {0, 0, 0.5}));
  EXPECT_TRUE(is_near(centre({"material.chrome.cubemap=named"}), {0.5, 0, 0}));
  EXPECT_TRUE(is_near(centre({"material.chrome.cubemap=named", "probe.named.hide=['card']"}), {0, 0, 0.5}));
}

TEST_F(LookUpTest, WhileAProbeIsCapturedLookUpsOfProbesAreTraced) {
  const Scene scene = load(R"(
    material.bright = { type = "unlit", color = 0, emission = [8, 0, 0] }
    material.chrome = { type = "reflect", cubemap = "own", tint = 0.5 }
    object.plate = { shape = "quad", material = "chrome", position = [0, 0, -2] }
    object.lamp = { shape = "quad", material = "bright", position = [0, 0, 2] })");
  const Shot shot = face_shot({0, 0, 0}, 5, Axes::direct, 33);
  EXPECT_TRUE(is_near(color_at(std::get<Image>(Renderer(scene, {&shot, 1}).render(shot).picture), 16, 16), {4, 0, 0}));
}

}  // namespace
}  // namespace specula
