#pragma once

#include <array>
#include <filesystem>
#include <variant>

#include "base/load_log.h"
#include "image/picture.h"
#include "optics/cube.h"

namespace specula {

/// Six square RGB faces of one size and depth, in the order of kFaceNames and in the cube's own space.
struct Cubemap {
  std::array<Picture, kCubeFaces> faces;

  int size() const { return width_of(faces[0]); }
};

/// An equirectangular RGB picture in the world's axes: u = 0.5 + atan2(z, x) / 2 pi, with up on top.
struct Panorama {
  Picture picture;
};

/// The light from every direction, as it was stored.
using Surroundings = std::variant<Cubemap, Panorama>;

/// Texels along a right angle: a cube's side, or a quarter of a panorama's width.
inline float resolution_of(const Surroundings& surroundings) {
  const auto* cubemap = std::get_if<Cubemap>(&surroundings);
  return cubemap != nullptr ? cubemap->size() : width_of(std::get<Panorama>(surroundings).picture) / 4.F;
}

/// Reads a panorama, a cubemap in one picture (known by its proportions), a KTX2 or DDS cubemap, or a folder that holds
/// six faces or a bake. Of several levels, it reads the sharpest.
Surroundings read_surroundings(const std::filesystem::path& path, LoadLog& log);

Cubemap read_faces(const std::array<std::filesystem::path, kCubeFaces>& files, LoadLog& log);

}  // namespace specula
