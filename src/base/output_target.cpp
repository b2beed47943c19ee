#include "base/output_target.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/error.h"

namespace specula {
namespace {

namespace fs = std::filesystem;

constexpr int kMostLinks = 40;

/// The folder of links that /dev/stdout and /dev/fd/N lead to.
const fs::path& descriptor_folder() {
  static const fs::path folder = fs::weakly_canonical("/proc/self/fd");
  return folder;
}

fs::path standard_output_path() { return descriptor_folder() / std::to_string(STDOUT_FILENO); }

bool is_descriptor(const fs::path& path) { return path.parent_path() == descriptor_folder(); }

/// Unlike fs::canonical, it follows a link to a file that is not there yet, and stops at an open descriptor.
fs::path follow_links(const fs::path& file) {
  fs::path path = fs::absolute(file);
  for (int count = 0; count < kMostLinks; ++count) {
    path = fs::weakly_canonical(path.parent_path()) / path.filename();
    if (is_descriptor(path) || !fs::is_symlink(path)) break;
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

OutputTarget examine(const fs::path& file, const std::string& name) {
  OutputTarget target{name};
  try {
    target.path = follow_links(file);
  } catch (const fs::filesystem_error& error) {
    target.refuse(error.code().value());
  }
  struct stat status {};
  const bool exists = stat(target.path.c_str(), &status) == 0;
  if (!exists && errno == ENOTDIR) target.refuse("a file is in the way of its folder");
  if (!exists && errno != ENOENT) target.refuse(errno);
  if (!target.path.has_filename() || S_ISDIR(status.st_mode)) target.refuse("it is a folder");
  if (!exists) return target;

  target.is_stream = is_descriptor(target.path) || !S_ISREG(status.st_mode);
  if (!is_descriptor(target.path) && access(target.path.c_str(), W_OK) != 0) target.refuse(errno);
  if (!target.is_stream) target.replaced = status;
  return target;
}

}  // namespace

void OutputTarget::refuse(std::string_view cause) const {
  throw Error({name}, "cannot write it: " + std::string(cause));
}

void OutputTarget::refuse(int error_number) const { refuse(std::generic_category().message(error_number)); }

OutputTarget examine_output(const fs::path& file) {
  if (file == kStandardOutput) return {"standard output", standard_output_path(), true};
  if (file.empty()) throw Error("an output's name is empty");

  return examine(file, file.string());
}

OutputTarget examine_output_folder(const fs::path& folder) { return examine(folder / ".specula", folder.string()); }

void write_and_close(int descriptor, const OutputTarget& target, std::span<const std::uint8_t> bytes) {
  int failure = 0;
  while (!bytes.empty() && failure == 0) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) bytes = bytes.subspan(count);
    if (count < 0 && errno != EINTR) failure = errno;
  }
  // A network file system may report a full disk only now.
  if (close(descriptor) != 0 && failure == 0) failure = errno;
  if (failure != 0) target.refuse(failure);
}

void write_stream(const OutputTarget& target, std::span<const std::uint8_t> bytes) {
  const int descriptor = is_descriptor(target.path) ? dup(std::stoi(target.path.filename()))
                                                    : open(target.path.c_str(), O_WRONLY | O_NOCTTY | O_CLOEXEC);
  if (descriptor < 0) target.refuse(errno);
  write_and_close(descriptor, target, bytes);
}

}  // namespace specula
