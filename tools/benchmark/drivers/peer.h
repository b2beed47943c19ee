// What the peers' drivers share. They read with stock tinyobjloader and stb_image, and write with stock stb.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "job.h"
#include "plain_mesh.h"

namespace specula::bench {

/// sRGB and alpha, with rows from the bottom.
struct Texels {
  glm::ivec2 size{0};
  std::vector<std::uint8_t> values;
};

struct LoadedJob : Job {
  std::vector<PlainMesh> geometry;  ///< One for each of `meshes`.
  std::map<std::string, Texels> textures;
};

/// Seconds, as in Specula's --stats. Starting the peer's library is in none of them.
struct Phases {
  double build = 0, render = 0, write = 0;
  double repeated = 0;  ///< Work done only to measure, which comes off the whole process's time.
};

/// Saves RGBA pixels, with rows from the bottom, as an RGB PNG.
void save_picture(const std::filesystem::path& folder, const JobView& view, glm::ivec2 size, const std::uint8_t* rgba);

using Driver = Phases (*)(const LoadedJob& job, const std::filesystem::path& out);

/// The whole of `PROGRAM JOB_FOLDER OUT_FOLDER`. It leaves the phases in OUT_FOLDER/stats.json.
int run_driver(int count, char** arguments, Driver driver);

}  // namespace specula::bench
