#pragma once

#include <glm/glm.hpp>

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "cli/job.h"
#include "cubemap/layout.h"

namespace specula {

/// The names are also the files' extensions.
enum class BakeFormat { png, hdr, exr, ktx2, dds };
constexpr std::array<std::string_view, 5> kBakeFormatNames{"png", "hdr", "exr", "ktx2", "dds"};

enum class Engine { three, unity, babylon, godot, filament, opengl };
constexpr std::array<std::string_view, 6> kEngineNames{"three", "unity", "babylon", "godot", "filament", "opengl"};

struct BakeOptions {
  CommonOptions common;
  std::filesystem::path input;   ///< A scene, a model, a panorama or a cubemap.
  std::filesystem::path output;  ///< A folder.
  std::optional<glm::dvec3> at;  ///< Finite, and never given together with `probe`.
  std::optional<std::string> probe;
  std::optional<int> size;       ///< From 1 to limits::kCubeSide.
  std::optional<Engine> engine;  ///< --for, which chooses whichever of the next three are not given.
  std::optional<BakeFormat> format;
  std::optional<Layout> layout;
  std::optional<Axes> axes;
  bool prefilter = false;
};

/// `specula bake`. If it throws, the output folder is as it was.
void run_bake(const BakeOptions& options);

}  // namespace specula
