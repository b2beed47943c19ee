// tinygltf's own decoding takes '+' in a name for a space, and refuses embedded data of a type that it does not list.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "base/buffer.h"
#include "scene/references.h"

namespace specula::gltf {

inline bool is_embedded(std::string_view uri) { return uri.starts_with("data:"); }

/// The bytes of a `data:` URI, which must be in base 64.
Bytes embedded_bytes(std::string_view uri, const Location& where);

/// The file that a URI names. Some tools leave a '%' in a name as it is, so that reading is tried too.
std::optional<std::filesystem::path> find_file(std::string_view uri, const References& references,
                                               const Location& where);

}  // namespace specula::gltf
