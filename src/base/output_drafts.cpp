#include "base/output_drafts.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <list>
#include <mutex>
#include <tuple>

namespace specula {
namespace {

namespace fs = std::filesystem;

/// Held while any draft or folder is made, renamed or removed.
std::recursive_mutex disk_mutex;
/// The newest first, as those may have files in the older ones' folders.
std::list<const OutputDrafts*> living;

/// The time tells apart processes that have one id in different containers.
fs::path hidden_beside(const fs::path& file) {
  static auto serial = std::chrono::system_clock::now().time_since_epoch().count();
  return file.parent_path() / fmt::format(".specula-{}-{:x}.tmp", getpid(), ++serial);
}

/// A file that is being replaced, and a second name that keeps its old bytes until all of its set are in place.
class Replacement {
 public:
  explicit Replacement(const OutputTarget& target) : target_(target), backup_(hidden_beside(target.path)) {
    // Where the file system has no hard links, there is no way back.
    std::ignore = link(target.path.c_str(), backup_.c_str());
  }
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement() { unlink(backup_.c_str()); }

  void undo() const {
    if (std::rename(backup_.c_str(), target_.path.c_str()) != 0 && !target_.replaced) unlink(target_.path.c_str());
  }

 private:
  const OutputTarget& target_;
  fs::path backup_;
};

}  // namespace

OutputDrafts::OutputDrafts() {
  const std::scoped_lock lock(disk_mutex);
  living.push_front(this);
}

OutputDrafts::~OutputDrafts() {
  const std::scoped_lock lock(disk_mutex);
  remove_all();
  living.remove(this);
}

void OutputDrafts::rehearse(const OutputTarget& target) {
  const std::scoped_lock lock(disk_mutex);
  close(open_draft(target));
  unlink(drafts_.back().hidden.c_str());
  drafts_.pop_back();
  // Too long a name shows only once its folder is there.
  if (access(target.path.c_str(), F_OK) != 0 && errno == ENAMETOOLONG) target.refuse(errno);
}

void OutputDrafts::write(const OutputTarget& target, std::span<const std::uint8_t> bytes) {
  const int descriptor = open_draft(target);
  if (target.replaced) {
    // Only root may give a file away, and some file systems have no permissions.
    std::ignore = fchown(descriptor, target.replaced->st_uid, target.replaced->st_gid);
    fchmod(descriptor, target.replaced->st_mode & ACCESSPERMS);
  }
  write_and_close(descriptor, target, bytes);
}

void OutputDrafts::publish() {
  const std::scoped_lock lock(disk_mutex);
  std::list<Replacement> replacements;
  for (const Draft& draft : drafts_) replacements.emplace_back(draft.target);
  auto next = replacements.begin();
  for (const Draft& draft : drafts_) {
    if (std::rename(draft.hidden.c_str(), draft.target.path.c_str()) != 0) {
      const int failure = errno;
      while (next != replacements.begin()) (--next)->undo();
      draft.target.refuse(failure);
    }
    ++next;
  }
  replacements.clear();
  drafts_.clear();
  folders_.clear();
}

void OutputDrafts::abandon_all() {
  disk_mutex.lock();
  for (const OutputDrafts* drafts : living) drafts->remove_all();
}

void OutputDrafts::make_folders(const fs::path& folder, const OutputTarget& target) {
  if (access(folder.c_str(), F_OK) == 0 || !folder.has_relative_path()) return;
  make_folders(folder.parent_path(), target);
  if (mkdir(folder.c_str(), ACCESSPERMS) == 0) {
    folders_.insert(folders_.begin(), folder);
  } else if (errno != EEXIST) {
    target.refuse(errno);
  }
}

int OutputDrafts::open_draft(const OutputTarget& target) {
  const std::scoped_lock lock(disk_mutex);
  make_folders(target.path.parent_path(), target);
  drafts_.push_back({target, hidden_beside(target.path)});
  const int descriptor = open(drafts_.back().hidden.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
  if (descriptor >= 0) return descriptor;
  const int failure = errno;
  drafts_.pop_back();
  target.refuse(failure);
}

void OutputDrafts::remove_all() const {
  for (const Draft& draft : drafts_) unlink(draft.hidden.c_str());
  // A folder that holds another set's file is not empty, and so stays.
  for (const fs::path& folder : folders_) rmdir(folder.c_str());
}

}  // namespace specula
