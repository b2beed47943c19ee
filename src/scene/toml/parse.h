#pragma once

#include "scene/toml/value.h"

namespace specula::scene_file {

/// The table that `text` spells, placed in `source`. What is not TOML is an Error.
Value parse(std::string_view text, const Source& source);

}  // namespace specula::scene_file
