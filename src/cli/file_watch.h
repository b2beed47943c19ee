#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>

namespace specula {

/// Finds changes by asking for each file's status, which also works for a missing file, a save by renaming, a link
/// that is pointed elsewhere, and a network drive.
class FileWatch {
 public:
  using Paths = std::set<std::filesystem::path>;

  /// Begins the first round of work, with the files that are known so far.
  explicit FileWatch(const Paths& files) { begin_round(files); }

  /// Returns, and begins the next round, once one of the files that this round used has changed since it began and all
  /// have come to rest.
  void wait_for_change(const Paths& files);

 private:
  /// All zero for a missing file.
  struct Version {
    std::uint64_t inode = 0;
    std::int64_t size = 0, changed_at = 0;
    bool operator==(const Version&) const = default;
  };
  using Versions = std::map<std::filesystem::path, Version>;

  static Versions versions_of(const Paths& files);
  void begin_round(const Paths& files);
  bool changed_during_round(const Versions& versions) const;

  std::int64_t began_at_ = 0;
  Versions at_beginning_;
};

}  // namespace specula
