// Renders scenes written in a test, and compares what comes out.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <vector>

#include "render/renderer.h"
#include "support/scratch_folder.h"

namespace specula {

using Settings = std::vector<std::string>;
using Shader = std::function<glm::vec4(glm::vec2 uv)>;

/// An orthographic camera that sees x and y from -1 to 1 in 40 x 40 pixels, from +Z.
inline const std::string kFrontView = R"(
image.size = [40, 40]
camera.main = { position = [0, 0, 5], look_at = [0, 0, 0], ortho_height = 2 }
)";

class Studio : public testing::Test {
 protected:
  Scene load(const std::string& toml, const Settings& settings = {}) const;
  /// In linear light.
  Image render(const std::string& toml, const Settings& settings = {}) const { return render(load(toml, settings)); }
  static Image render(const Scene& scene, const std::function<void(Shot&)>& adjust = {});
  static std::vector<InnerView> inner_views(const Scene& scene);

  /// Writes an RGBA picture: to an EXR as it is, or to a PNG as fractions of 255.
  void paint(const std::string& name, int size, const Shader& shader) const;
  /// Gives the scene a sky whose colour in the direction d is (d + 1) / 2.
  static Scene under_compass_sky(Scene scene);

  ScratchFolder folder;
};

/// A square grid of triangles from -1 to 1, whose corners `place` may move.
std::string grid_obj(int cells, const std::function<glm::vec3(glm::vec2)>& place);

glm::vec3 color_at(const Image& image, int x, int y);
/// The pixel of kFrontView that holds a point.
glm::vec3 front_color(const Image& image, float x, float y);
inline glm::vec3 compass_color(const glm::vec3& direction) { return (glm::normalize(direction) + 1.F) / 2.F; }
int count_pixels(const Image& image, const std::function<bool(glm::vec3)>& test);
/// Between the two pictures as 8-bit sRGB.
double psnr(const Image& a, const Image& b);

testing::AssertionResult is_near(const glm::vec3& actual, const glm::vec3& expected, float tolerance = 1e-3F);
/// No more than `most_wrong` pixels are off by over two 8-bit steps, and the pictures are not blank.
testing::AssertionResult look_alike(const Image& a, const Image& b, int most_wrong = 0);

}  // namespace specula
