#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace specula {

/// For each of the users' names, one that is safe as a file's or folder's name, and leaves room for an ending.
/// No two are alike, even in another case. Plain names stay as they are; of two that clash, the later gains "-2".
std::vector<std::string> distinct_file_names(std::span<const std::string> names);

/// Likewise, from the files' names without their folders and extensions.
std::vector<std::string> distinct_stems(std::span<const std::filesystem::path> files);

}  // namespace specula
