#pragma once

#include <array>
#include <filesystem>
#include <variant>

#include "base/load_log.h"
#include "image/picture.h"
#include "optics/cube.h"

namespace specula {

/// Six square faces of one size, in the order of kFaceNames and in the cube's own space.
struct Cubemap {
  std::array<Picture, kCubeFaces> faces;
};

/// An equirectangular picture in the world's axes: u = 0.5 + atan2(z, x) / 2 pi, with up on top.
struct Panorama {
  Picture picture;
};

/// The light from every direction, as it was stored.
using Surroundings = std::variant<Cubemap, Panorama>;

/// Reads a panorama, a cubemap in one picture (known by its proportions), a KTX2 or DDS cubemap, or a folder of faces.
Surroundings read_surroundings(const std::filesystem::path& path, LoadLog& log);

Cubemap read_faces(const std::array<std::filesystem::path, kCubeFaces>& files, LoadLog& log);

}  // namespace specula
