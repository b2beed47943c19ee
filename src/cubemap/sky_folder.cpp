#include "cubemap/sky_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>

#include "base/input_file.h"

namespace specula {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, kCubeFaces> kLongFaceNames{"posx", "negx", "posy", "negy", "posz", "negz"};
constexpr std::array<std::string_view, 9> kExtensions{".png", ".jpg", ".jpeg", ".hdr", ".exr",
                                                      ".tga", ".bmp", ".ktx2", ".dds"};

std::set<fs::path> pictures_in(const fs::path& folder) {
  std::error_code failure;
  std::set<fs::path> pictures;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, failure)) {
    if (has_sky_extension(entry.path())) pictures.insert(entry.path());
  }
  if (failure) throw Error({folder.string()}, "cannot list it: " + failure.message());
  return pictures;
}

Error ambiguity(const fs::path& one, const fs::path& other) {
  return {{one.parent_path().string()},
          fmt::format("it holds both {} and {}, and either could be the sky's; remove one, or name the files to use",
                      one.filename().string(), other.filename().string())};
}

std::optional<fs::path> only_one_called(const std::set<fs::path>& pictures,
                                        std::initializer_list<std::string_view> names) {
  std::optional<fs::path> found;
  for (const fs::path& file : pictures) {
    std::string stem = lower_case(file.stem().string());
    if (stem.starts_with("m0_")) stem.erase(0, 3);
    if (std::ranges::count(names, stem) == 0) continue;
    if (found) throw ambiguity(*found, file);
    found = file;
  }
  return found;
}

}  // namespace

bool has_sky_extension(const fs::path& file) { return std::ranges::count(kExtensions, extension_of(file)) != 0; }

SkyFiles find_sky_files(const fs::path& folder) {
  const std::set<fs::path> pictures = pictures_in(folder);
  FaceFiles faces;
  std::optional<int> missing;
  for (int face = kCubeFaces - 1; face >= 0; --face) {
    faces[face] = only_one_called(pictures, {kFaceNames[face], kLongFaceNames[face]}).value_or("");
    if (faces[face].empty()) missing = face;
  }
  const std::optional<fs::path> whole = only_one_called(pictures, {"cubemap"});
  if (whole && !missing) throw ambiguity(faces[0], *whole);
  if (whole) return *whole;
  if (!missing) return faces;
  throw Error({folder.string()},
              fmt::format("it has no picture called {} or {}; a sky's folder holds px, nx, py, ny, pz and nz, or posx, "
                          "negx and so on, or a bake's cubemap file",
                          kFaceNames[*missing], kLongFaceNames[*missing]));
}

}  // namespace specula
