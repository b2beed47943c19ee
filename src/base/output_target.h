#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace specula {

/// The name that stands for standard output.
constexpr std::string_view kStandardOutput = "-";

/// What an output's name leads to.
struct OutputTarget {
  std::string name;            ///< For messages.
  std::filesystem::path path;  ///< With links followed.
  /// A device, a pipe or an open descriptor, which is written to and cannot be replaced.
  bool is_stream = false;
  std::optional<struct stat> replaced;  ///< The ordinary file that is there now.

  /// Throws the Error "NAME: cannot write it: CAUSE".
  [[noreturn]] void refuse(std::string_view cause) const;
  [[noreturn]] void refuse(int error_number) const;
};

/// Refuses a folder, a read-only file, and a name that no file can have.
OutputTarget examine_output(const std::filesystem::path& file);
/// Likewise for a new file in the folder, under the folder's name.
OutputTarget examine_output_folder(const std::filesystem::path& folder);

/// Writes all of the bytes to an open file, and closes it.
void write_and_close(int descriptor, const OutputTarget& target, std::span<const std::uint8_t> bytes);

void write_stream(const OutputTarget& target, std::span<const std::uint8_t> bytes);

inline std::span<const std::uint8_t> as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

}  // namespace specula
