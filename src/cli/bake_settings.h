#pragma once

#include <vector>

#include "cli/bake_command.h"

namespace specula {

/// How a bake is stored: the flags, then the engine's preset, then the defaults.
struct BakeSettings {
  BakeFormat format = BakeFormat::png;
  Layout layout = Layout::faces;
  Axes axes = Axes::flip_x;
  int panorama_turn = 0;  ///< Right angles from +X towards +Z, to a panorama's centre.
  std::optional<Engine> engine;
  bool prefilter = false;

  bool is_container() const { return format == BakeFormat::ktx2 || format == BakeFormat::dds; }
  /// Multiply a position by this to take it to the engine's world, or with no engine to the cube's space.
  glm::dvec3 engine_signs() const;
  /// The perceptual roughness of each level that is stored, the first being `size` a side. Plain mips are not counted.
  std::vector<double> roughness(int size) const;
  /// The pictures' names, level by level and face by face.
  std::vector<std::string> file_names(int size) const;
};

BakeSettings settings_of(const BakeOptions& options);

/// Whether any settings give a file of this name.
bool is_bake_file_name(const std::string& name);

}  // namespace specula
