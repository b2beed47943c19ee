#include "base/load_log.h"

namespace specula {

void LoadLog::warn(const Location& where, std::string_view cause) {
  const std::scoped_lock lock(mutex_);
  warnings_.insert(describe(where, "warning: " + std::string(cause)));
}

void LoadLog::note_file(const std::filesystem::path& file) {
  const std::scoped_lock lock(mutex_);
  files_.insert(file);
}

std::vector<std::string> LoadLog::warnings() const {
  const std::scoped_lock lock(mutex_);
  return {warnings_.begin(), warnings_.end()};
}

std::vector<std::filesystem::path> LoadLog::files() const {
  const std::scoped_lock lock(mutex_);
  return {files_.begin(), files_.end()};
}

}  // namespace specula
