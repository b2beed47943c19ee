#pragma once

#include <array>
#include <filesystem>
#include <variant>

#include "optics/cube.h"

namespace specula {

using FaceFiles = std::array<std::filesystem::path, kCubeFaces>;
using SkyFiles = std::variant<FaceFiles, std::filesystem::path>;

/// Whether the name is that of a picture, a KTX2 file or a DDS file.
bool has_sky_extension(const std::filesystem::path& file);

/// The pictures in a folder that hold its sky: px, nx, ... or posx, negx, ..., or else one called cubemap. Names may be
/// in any case, and may begin with a prefiltered bake's "m0_". Too few or too many are an Error.
SkyFiles find_sky_files(const std::filesystem::path& folder);

}  // namespace specula
