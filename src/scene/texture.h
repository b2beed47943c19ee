#pragma once

#include <glm/glm.hpp>

#include <array>
#include <memory>
#include <string>
#include <variant>

#include "image/picture.h"

namespace specula {

enum class Wrap { repeat, clamp, mirror };
enum class Filter { linear, nearest };

struct ImageTexture {
  std::shared_ptr<const Picture> picture;  ///< Shared by all textures of one file.
  std::array<Wrap, 2> wrap{Wrap::repeat, Wrap::repeat};
  Filter filter = Filter::linear;
};

struct CheckerTexture {
  std::array<glm::vec3, 2> colors{glm::vec3(1), glm::vec3(0)};
  int count = 8;
};

struct CirclesTexture {
  int size = 512;
  glm::vec3 background{1}, color{0};
  float blur = 2;
};

struct NoiseTexture {
  int size = 512;
  std::array<glm::vec3, 2> colors{glm::vec3(0), glm::vec3(1)};
  int frequency = 8, octaves = 3, seed = 0;
};

struct CameraTexture {
  int camera = 0;
  glm::ivec2 size{512};
  bool flip_x = false;
};

struct Texture {
  std::string name;
  std::variant<ImageTexture, CheckerTexture, CirclesTexture, NoiseTexture, CameraTexture> source;
};

}  // namespace specula
