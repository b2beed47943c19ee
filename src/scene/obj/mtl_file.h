#pragma once

#include <tiny_obj_loader.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/load_log.h"

namespace specula::obj {

/// A material as an MTL file gives it.
struct MtlMaterial {
  std::string name;
  std::filesystem::path folder;  ///< Its file's, where its pictures are looked for.
  std::string statements;        ///< Checked, and spelt as tinyobjloader needs them.
  /// Where each of its statements stands, by the keyword's usual spelling.
  std::map<std::string_view, Location> given;

  bool has(std::string_view keyword) const { return given.contains(keyword); }
  tinyobj::material_t values() const;
};

std::vector<MtlMaterial> read_mtl(const std::filesystem::path& file, LoadLog& log);

}  // namespace specula::obj
