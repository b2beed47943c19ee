#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <span>
#include <string_view>

#include "base/buffer.h"
#include "base/output_drafts.h"
#include "base/output_ledger.h"
#include "base/output_target.h"

namespace specula {

/// Files that appear together and whole, or not at all. Without `commit`, the disk is left as it was found.
///
/// Missing folders are made, a symbolic link is written through, and a replaced file keeps its permissions. Devices,
/// pipes and "-", which is standard output, get their bytes on `commit`. Every failure is an Error that names the file.
class OutputFiles {
 public:
  explicit OutputFiles(OutputLedger& ledger) : ledger_(ledger) {}

  /// Proves that the file can be written, and that it is no input. Call it after loading and before the slow work.
  void reserve(const std::filesystem::path& file);
  /// Proves that files can be written in the folder, for when their names are not known yet.
  void reserve_folder(const std::filesystem::path& folder);

  /// Reserves the file if need be, and stores its bytes out of sight. Several threads may write different files.
  void write(const std::filesystem::path& file, std::span<const std::uint8_t> bytes);
  void write(const std::filesystem::path& file, std::string_view text);

  /// Throws if the run has read one of these files since it was reserved.
  void refuse_inputs() const;
  /// Whether `commit` would replace a file that is there now.
  bool replaces_files() const;
  /// Puts all that was written in its place.
  void commit();

 private:
  struct Entry {
    OutputTarget target;
    Bytes held;  ///< A stream's bytes.
  };

  Entry& entry_for(const std::filesystem::path& file);
  void refuse_input(const OutputTarget& target) const;

  OutputLedger& ledger_;
  std::mutex mutex_;
  std::map<std::filesystem::path, Entry> entries_;
  OutputDrafts drafts_;
};

}  // namespace specula
