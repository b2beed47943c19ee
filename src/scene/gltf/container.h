#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <span>
#include <string_view>

#include "base/error.h"

namespace specula::gltf {

struct Container {
  std::string_view json;
  std::span<const std::uint8_t> binary;  ///< A .glb file's own buffer.
};

/// The parts of a .gltf or .glb file, whichever its content shows it to be.
Container open_container(std::span<const std::uint8_t> file, const Location& where);

/// Bad syntax and deep nesting are an Error with the line and column.
nlohmann::json parse_json(std::string_view text, const Location& where);

}  // namespace specula::gltf
