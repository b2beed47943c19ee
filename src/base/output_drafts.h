#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "base/output_target.h"

namespace specula {

/// Hidden files beside their targets, and the folders that were made for them. All that is not published is removed.
class OutputDrafts {
 public:
  OutputDrafts();
  OutputDrafts(const OutputDrafts&) = delete;
  OutputDrafts& operator=(const OutputDrafts&) = delete;
  ~OutputDrafts();

  /// Makes the target's folders, and proves that a file can be made there.
  void rehearse(const OutputTarget& target);
  /// Several threads may write at once.
  void write(const OutputTarget& target, std::span<const std::uint8_t> bytes);
  /// Renames every draft to its target. If one fails, the old files are put back.
  void publish();

  /// For a process that is about to die: removes what every OutputDrafts holds, and blocks their further use.
  /// A `publish` that has begun finishes first.
  static void abandon_all();

 private:
  struct Draft {
    OutputTarget target;
    std::filesystem::path hidden;
  };

  void make_folders(const std::filesystem::path& folder, const OutputTarget& target);
  int open_draft(const OutputTarget& target);
  void remove_all() const;

  std::vector<Draft> drafts_;
  std::vector<std::filesystem::path> folders_;
};

}  // namespace specula
