#include <fmt/core.h>

#include <numbers>

#include "render/studio.h"

namespace specula {
namespace {

using PbrTest = Studio;
constexpr double kPi = std::numbers::pi;

/// A ball of radius 1 that fills kFrontView.
const std::string kBall = kFrontView + "object.ball = { shape = 'sphere', material = 'it', scale = 2 }\n";

std::string material(const std::string& keys) { return "material.it = { type = 'pbr', " + keys + " }\n"; }

struct Finish {
  glm::dvec3 color;
  double metallic, roughness;

  std::string toml() const {
    return material(fmt::format("color = [{}, {}, {}], metallic = {}, roughness = {}", color.r, color.g, color.b,
                                metallic, roughness));
  }

  /// Appendix B of the glTF 2.0 specification, times n.l, for a viewer along +Z.
  glm::dvec3 response(const glm::dvec3& n, const glm::dvec3& l) const {
    const glm::dvec3 h = glm::normalize(l + glm::dvec3(0, 0, 1));
    const double nl = glm::dot(n, l), nv = n.z, nh = glm::dot(n, h), a2 = std::pow(roughness, 4);
    if (nl <= 0) return glm::dvec3(0);
    const double d = a2 / (kPi * std::pow(nh * nh * (a2 - 1) + 1, 2));
    const double v = 0.5 / (nv * std::sqrt(a2 + (1 - a2) * nl * nl) + nl * std::sqrt(a2 + (1 - a2) * nv * nv));
    const double grazing = std::pow(1 - h.z, 5);
    const glm::dvec3 dielectric = glm::mix(color / kPi, glm::dvec3(d * v), 0.04 + 0.96 * grazing);
    return nl * glm::mix(dielectric, (color + (1.0 - color) * grazing) * d * v, metallic);
  }

  /// Under the compass sky.
  glm::dvec3 integral(const glm::dvec3& n) const {
    constexpr int kDirections = 60'000;
    glm::dvec3 sum(0);
    for (int index = 0; index < kDirections; ++index) {
      const double y = 1 - (2 * index + 1.0) / kDirections, angle = index * 2 * kPi * std::numbers::phi;
      const glm::dvec3 l(std::sqrt(1 - y * y) * std::cos(angle), y, std::sqrt(1 - y * y) * std::sin(angle));
      sum += response(n, l) * (l + 1.0) / 2.0;
    }
    return sum * (4 * kPi / kDirections);
  }
};

/// Checks a picture of kBall at several pixels, to 3%.
void expect_ball(const Image& image, const std::function<glm::dvec3(glm::dvec3 normal)>& expected_at) {
  for (const glm::ivec2 pixel : {glm::ivec2(20, 20), {25, 13}, {28, 17}, {12, 24}, {17, 9}}) {
    const glm::dvec2 point((pixel.x - 19.5) / 20, (19.5 - pixel.y) / 20);
    const glm::vec3 expected = expected_at({point, std::sqrt(1 - glm::dot(point, point))});
    EXPECT_TRUE(
        is_near(color_at(image, pixel.x, pixel.y), expected, 0.03F * std::max({expected.r, expected.g, expected.b})));
  }
}

TEST_F(PbrTest, AWhiteBallVanishesInAWhiteFurnaceAtEveryRoughness) {
  paint("white.exr", 2, [](glm::vec2) { return glm::vec4(1); });
  const std::string faces =
      "sky.faces = ['white.exr', 'white.exr', 'white.exr', 'white.exr', 'white.exr', 'white.exr']\n";
  for (const std::string keys :
       {"metallic = 1", "metallic = 0", "metallic = 0.5, clearcoat = 1", "ior = 2.4, specular = 0.5"}) {
    for (int tenths = 0; tenths <= 10; ++tenths) {
      const Image image = render(kBall + faces + material(fmt::format("{}, roughness = {}", keys, tenths / 10.0)));
      ASSERT_EQ(count_pixels(image, [](glm::vec3 color) { return !is_near(color, glm::vec3(1), 0.005F); }), 0)
          << keys << tenths;
    }
  }
}

TEST_F(PbrTest, ALampGivesTheBrdfOfGltf) {
  const glm::dvec3 towards = glm::normalize(glm::dvec3(0.6, 0.7, 1));
  for (const double roughness : {0.35, 0.6, 1.0}) {
    for (const double metallic : {0.0, 0.4, 1.0}) {
      const Finish finish{{0.9, 0.5, 0.2}, metallic, roughness};
      SCOPED_TRACE(finish.toml());
      expect_ball(render(kBall + finish.toml() + "light.sun = { type = 'directional', direction = [-0.6, -0.7, -1] }",
                         {"image.samples=1"}),
                  [&](const glm::dvec3& normal) { return kPi * finish.response(normal, towards); });
    }
  }
}

// Rough metals are left out: glTF's BRDF loses up to 70% of their light, which the furnace demands back.
TEST_F(PbrTest, ASkyGivesTheIntegralOfTheBrdf) {
  const glm::dvec3 orange(0.9, 0.5, 0.2);
  for (const Finish& finish :
       {Finish{orange, 0, 0.3}, {orange, 0, 0.6}, {orange, 0, 1}, {orange, 1, 0.2}, {orange, 1, 0.3}}) {
    SCOPED_TRACE(finish.toml());
    expect_ball(render(under_compass_sky(load(kBall + finish.toml()))),
                [&](const glm::dvec3& normal) { return finish.integral(normal); });
  }
}

TEST_F(PbrTest, TransmissionPassesWhatIsNotReflectedAndAVolumeAbsorbs) {
  const std::string slab = kFrontView + R"(
    material.lamp.type = "unlit"
    object.lamp = { shape = "quad", material = "lamp", position = [0, 0, -3], scale = 40 }
    object.slab = { shape = "box", material = "it", scale = [4, 4, 2] }
  )";
  const std::string glass = "roughness = 0, transmission = 1, ";
  EXPECT_TRUE(
      is_near(color_at(render(slab + material(glass + "color = [1, 0.5, 0]"), {"object.slab.shape=quad"}), 9, 20),
              {0.96, 0.48, 0}));
  EXPECT_TRUE(is_near(
      color_at(
          render(slab + material(glass + "thickness = 1, attenuation_color = [1, 0.5, 0.1], attenuation_distance = 1")),
          9, 20),
      0.96F * glm::vec3(1, 0.25, 0.01)));
}

TEST_F(PbrTest, RoughGlassBlursWhatIsBehindIt) {
  const auto beside_the_edge = [&](double roughness) {
    return color_at(render(kFrontView + material(fmt::format("transmission = 1, roughness = {}", roughness)) + R"(
      material.lamp.type = "unlit"
      object.lamp = { shape = "quad", material = "lamp", position = [20, 0, -3], scale = 40 }
      object.pane = { shape = "quad", material = "it", scale = 4 })"),
                    17, 20)
        .r;
  };
  EXPECT_EQ(beside_the_edge(0), 0);
  EXPECT_NEAR(beside_the_edge(0.5), 0.42, 0.08);
}

}  // namespace
}  // namespace specula
