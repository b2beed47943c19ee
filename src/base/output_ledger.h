#pragma once

#include <sys/types.h>

#include <filesystem>
#include <set>
#include <utility>

namespace specula {

/// The files that a run reads and those that it is to write, so that no output replaces an input or another output.
/// A file is known by what it is and not by its name, so links do not hide it.
class OutputLedger {
 public:
  void note_input(const std::filesystem::path& file);
  bool is_input(const std::filesystem::path& file) const;
  /// False if the file, given by its canonical path, was claimed before.
  bool claim(const std::filesystem::path& file) { return outputs_.insert(file).second; }

 private:
  std::set<std::pair<dev_t, ino_t>> inputs_;
  std::set<std::filesystem::path> outputs_;
};

}  // namespace specula
