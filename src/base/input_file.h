#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "base/buffer.h"
#include "base/limits.h"
#include "base/load_log.h"

namespace specula {

/// An ordinary file, open for reading. Folders, devices and pipes are refused without waiting on them.
class InputFile {
 public:
  /// Notes the file in `log`, and throws an Error that names it if it cannot be read or is past `size_limit`.
  InputFile(const std::filesystem::path& path, const Limit& size_limit, LoadLog& log);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  std::uint64_t size() const { return size_; }
  /// Fills `into` with the bytes from `offset` on. Several threads may read at once.
  void read(std::uint64_t offset, std::span<std::uint8_t> into) const;
  Bytes read_all() const;

 private:
  Location where_;
  int descriptor_ = -1;
  std::uint64_t size_ = 0;
};

inline std::string_view as_text(std::span<const std::uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// The text with its ASCII letters in lower case.
std::string lower_case(std::string_view text);

/// ".png" for "Wood.PNG".
inline std::string extension_of(const std::filesystem::path& file) { return lower_case(file.extension().string()); }

}  // namespace specula
