#include "base/input_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <system_error>

namespace specula {
namespace {

std::string cannot_read() { return "cannot read it: " + std::generic_category().message(errno); }

}  // namespace

InputFile::InputFile(const std::filesystem::path& path, const Limit& size_limit, LoadLog& log) : where_{path.string()} {
  log.note_file(path);
  // Merely opening some devices has an effect, so look first.
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) throw Error(where_, cannot_read());
  if (S_ISDIR(status.st_mode)) throw Error(where_, "it is a folder, not a file");
  if (!S_ISREG(status.st_mode)) throw Error(where_, "it is a device, pipe or socket, not an ordinary file");
  size_ = status.st_size;
  size_limit.enforce(size_, where_);
  descriptor_ = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor_ < 0) throw Error(where_, cannot_read());
}

InputFile::~InputFile() { close(descriptor_); }

void InputFile::read(std::uint64_t offset, std::span<std::uint8_t> into) const {
  while (!into.empty()) {
    const ssize_t count = pread(descriptor_, into.data(), into.size(), static_cast<off_t>(offset));
    if (count < 0) throw Error(where_, cannot_read());
    if (count == 0) throw Error(where_, "it was cut short while it was being read");
    offset += count;
    into = into.subspan(count);
  }
}

Bytes InputFile::read_all() const {
  Bytes bytes(size_);
  read(0, bytes);
  return bytes;
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  std::ranges::transform(lowered, lowered.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return lowered;
}

}  // namespace specula
