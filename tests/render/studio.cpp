#include "render/studio.h"

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include <cmath>

#include "base/input_file.h"
#include "image/codecs.h"
#include "scene/load.h"

namespace specula {

Scene Studio::load(const std::string& toml, const Settings& settings) const {
  LoadLog log;
  return load_scene(folder.write("scene.toml", toml), {.settings = settings}, log);
}

Image Studio::render(const Scene& scene, const std::function<void(Shot&)>& adjust) {
  Shot shot = camera_shot(scene);
  shot.display.reset();
  if (adjust) adjust(shot);
  return std::get<Image>(Renderer(scene, {&shot, 1}).render(shot).picture);
}

std::vector<InnerView> Studio::inner_views(const Scene& scene) {
  const Shot shot = camera_shot(scene);
  return Renderer(scene, {&shot, 1}).inner_views(shot);
}

void Studio::paint(const std::string& name, int size, const Shader& shader) const {
  Image image(size, size, 4);
  Bitmap bitmap(size, size, 4);
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      const glm::vec4 value = shader((glm::vec2(x, size - 1 - y) + 0.5F) / static_cast<float>(size));
      for (int channel = 0; channel < 4; ++channel) {
        image.at(x, y)[channel] = value[channel];
        bitmap.at(x, y)[channel] = static_cast<std::uint8_t>(std::lround(255 * glm::clamp(value[channel], 0.F, 1.F)));
      }
    }
  }
  folder.write(name, as_text(name.ends_with(".exr") ? encode_picture(image, PictureFormat::exr)
                                                    : encode_picture(bitmap, PictureFormat::png)));
}

Scene Studio::under_compass_sky(Scene scene) {
  constexpr int kSide = 64;
  Cubemap sky;
  for (int index = 0; index < kCubeFaces; ++index) {
    Image image(kSide, kSide, 3);
    for (int texel = 0; texel < kSide * kSide; ++texel) {
      const glm::vec2 place = glm::vec2(glm::ivec2(texel % kSide, texel / kSide)) + 0.5F;
      const glm::vec3 color = compass_color(kFaces[index].direction_at(place, kSide));
      std::copy_n(glm::value_ptr(color), 3, &image.values[texel * 3]);
    }
    sky.faces[index] = std::move(image);
  }
  scene.sky.surroundings = std::make_shared<Surroundings>(std::move(sky));
  scene.sky.axes = Axes::direct;
  return scene;
}

std::string grid_obj(int cells, const std::function<glm::vec3(glm::vec2)>& place) {
  std::string text;
  for (int corner = 0; corner < (cells + 1) * (cells + 1); ++corner) {
    const glm::vec3 point =
        place(glm::vec2(glm::ivec2(corner % (cells + 1), corner / (cells + 1))) * (2.F / cells) - 1.F);
    text += fmt::format("v {} {} {}\n", point.x, point.y, point.z);
  }
  for (int cell = 0; cell < cells * cells; ++cell) {
    const int a = cell / cells * (cells + 1) + cell % cells + 1, c = a + cells + 1;
    text += fmt::format("f {0} {1} {3}\nf {0} {3} {2}\n", a, a + 1, c, c + 1);
  }
  return text;
}

glm::vec3 color_at(const Image& image, int x, int y) { return glm::make_vec3(image.at(x, y)); }

glm::vec3 front_color(const Image& image, float x, float y) {
  return color_at(image, static_cast<int>((x + 1) / 2 * image.width), static_cast<int>((1 - y) / 2 * image.height));
}

int count_pixels(const Image& image, const std::function<bool(glm::vec3)>& test) {
  int count = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) count += test(color_at(image, x, y)) ? 1 : 0;
  }
  return count;
}

double psnr(const Image& a, const Image& b) {
  const Bitmap first = to_display(a), second = to_display(b);
  double squares = 0;
  for (std::size_t at = 0; at < first.values.size(); ++at) squares += std::pow(first.values[at] - second.values[at], 2);
  return 10 * std::log10(255.0 * 255 * first.values.size() / squares);
}

testing::AssertionResult is_near(const glm::vec3& actual, const glm::vec3& expected, float tolerance) {
  if (glm::all(glm::lessThanEqual(glm::abs(actual - expected), glm::vec3(tolerance))))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "(" << actual.x << ", " << actual.y << ", " << actual.z << ") is not ("
                                     << expected.x << ", " << expected.y << ", " << expected.z << ")";
}

testing::AssertionResult look_alike(const Image& a, const Image& b, int most_wrong) {
  if (count_pixels(a, [&](glm::vec3 color) { return !is_near(color, color_at(a, 0, 0), 0.02F); }) == 0) {
    return testing::AssertionFailure() << "the picture is blank";
  }
  const Bitmap first = to_display(a), second = to_display(b);
  int wrong = 0;
  for (std::size_t at = 0; at < first.values.size(); at += first.channels) {
    const glm::ivec3 error =
        glm::ivec3(glm::make_vec3(&first.values[at])) - glm::ivec3(glm::make_vec3(&second.values[at]));
    wrong += glm::any(glm::greaterThan(glm::abs(error), glm::ivec3(2))) ? 1 : 0;
  }
  return wrong <= most_wrong ? testing::AssertionSuccess() : testing::AssertionFailure() << wrong << " pixels differ";
}

}  // namespace specula
