// prefilter_error PANORAMA BAKE_DIR prints, as JSON, how far each rough level of a prefiltered bake of HDR or EXR faces
// is from a brute-force integral over the panorama: the mean and the largest relative error.
#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>
#include <iostream>

#include "image/color.h"
#include "prefilter_error/reference.h"

namespace specula {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kSamplesASide = 16;

Json measure(const std::filesystem::path& panorama_file, const std::filesystem::path& folder) {
  LoadLog log;
  const Image panorama = to_linear(std::get<Panorama>(read_surroundings(panorama_file, log)).picture);
  const Json record = Json::parse(std::ifstream(folder / "probe.json"));
  const auto* axes = std::ranges::find(kAxesNames, record.at("axes").get<std::string>());
  Json levels = Json::array();
  for (std::size_t level = 1; level < record.at("roughness").size(); ++level) {
    std::array<std::filesystem::path, kCubeFaces> files;
    for (int face = 0; face < kCubeFaces; ++face) {
      files[face] = folder / record.at("files").at(level * kCubeFaces + face).get<std::string>();
    }
    const double roughness = record["roughness"][level];
    const Cubemap faces = read_faces(files, log);
    const RelativeError error = prefilter_error(panorama, faces, static_cast<Axes>(axes - kAxesNames.begin()),
                                                roughness * roughness, kSamplesASide);
    levels.push_back({{"level", level},
                      {"size", faces.size()},
                      {"roughness", roughness},
                      {"mean_relative_error", error.mean},
                      {"largest_relative_error", error.largest}});
  }
  return {{"levels", levels}};
}

}  // namespace
}  // namespace specula

int main(int count, char** arguments) {
  try {
    if (count != 3) throw std::runtime_error("usage: prefilter_error PANORAMA BAKE_DIR");
    std::cout << specula::measure(arguments[1], arguments[2]).dump(2) << '\n';
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
