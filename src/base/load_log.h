#pragma once

#include <filesystem>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace specula {

/// What loading met on its way: the files that it asked for, and what it had to guess or do without.
/// Any thread may add to it, and its lists are sorted, so they do not depend on which thread came first.
class LoadLog {
 public:
  void warn(const Location& where, std::string_view cause);
  /// Notes a file that the input refers to, whether or not it is there.
  void note_file(const std::filesystem::path& file);

  std::vector<std::string> warnings() const;
  std::vector<std::filesystem::path> files() const;

 private:
  mutable std::mutex mutex_;
  std::set<std::string> warnings_;
  std::set<std::filesystem::path> files_;
};

}  // namespace specula
