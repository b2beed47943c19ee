#include "base/output_ledger.h"

#include <sys/stat.h>

namespace specula {

void OutputLedger::note_input(const std::filesystem::path& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) == 0 && S_ISREG(status.st_mode)) inputs_.emplace(status.st_dev, status.st_ino);
}

bool OutputLedger::is_input(const std::filesystem::path& file) const {
  struct stat status {};
  return stat(file.c_str(), &status) == 0 && inputs_.contains({status.st_dev, status.st_ino});
}

}  // namespace specula
