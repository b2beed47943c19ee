#include "cli/file_watch.h"

#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <thread>
#include <utility>

namespace specula {
namespace {

constexpr std::chrono::milliseconds kInterval{50};

std::int64_t nanoseconds(const timespec& time) { return time.tv_sec * 1'000'000'000LL + time.tv_nsec; }

/// By the clock that stamps files.
std::int64_t now() {
  timespec time{};
  clock_gettime(CLOCK_REALTIME_COARSE, &time);
  return nanoseconds(time);
}

}  // namespace

void FileWatch::wait_for_change(const Paths& files) {
  Versions versions = versions_of(files);
  const auto changes_soon = [&] {
    std::this_thread::sleep_for(kInterval);
    const Versions earlier = std::exchange(versions, versions_of(files));
    return versions != earlier;
  };
  bool changed = changed_during_round(versions);
  while (!changed) changed = changes_soon();
  while (changed) changed = changes_soon();
  begin_round(files);
}

FileWatch::Versions FileWatch::versions_of(const Paths& files) {
  Versions versions;
  for (const std::filesystem::path& file : files) {
    Version& version = versions[file];
    struct stat status {};
    if (stat(file.c_str(), &status) != 0) continue;
    // A folder's own time moves whenever a picture is written into it.
    version = S_ISDIR(status.st_mode) ? Version{status.st_ino}
                                      : Version{status.st_ino, status.st_size, nanoseconds(status.st_ctim)};
  }
  return versions;
}

void FileWatch::begin_round(const Paths& files) {
  began_at_ = now();
  at_beginning_ = versions_of(files);
}

bool FileWatch::changed_during_round(const Versions& versions) const {
  return std::ranges::any_of(versions, [&](const auto& entry) {
    const auto known = at_beginning_.find(entry.first);
    return known != at_beginning_.end() ? known->second != entry.second : entry.second.changed_at >= began_at_;
  });
}

}  // namespace specula
