#include "scene/obj/chunked_file.h"

#include <algorithm>
#include <array>

#include "scene/obj/text.h"

namespace specula::obj {
namespace {

constexpr std::uint64_t kSmallestChunk = 32 << 10, kLargestChunk = 192 << 10, kChunksWanted = 256;

}  // namespace

ChunkedFile::ChunkedFile(const std::filesystem::path& path, LoadLog& log)
    : name_(path.string()), file_(path, limits::kObjBytes, log), starts_{0} {
  Bytes start(std::min<std::uint64_t>(file_.size(), 512));
  file_.read(0, start);
  require_text(as_text(start), name_, "OBJ");
  const std::uint64_t step = std::clamp(file_.size() / kChunksWanted, kSmallestChunk, kLargestChunk);
  while (starts_.back() < file_.size()) starts_.push_back(statement_after(starts_.back() + step));
}

/// The start of the first line past `offset` that surely does not continue the one before it.
std::uint64_t ChunkedFile::statement_after(std::uint64_t offset) const {
  std::array<std::uint8_t, 512> block{};
  char last_shown = '\\', previous = ' ';
  for (std::uint64_t at = offset; at < file_.size();) {
    limits::kLineBytes.enforce(at - offset, {name_});
    const auto bytes = std::span(block).first(std::min<std::uint64_t>(block.size(), file_.size() - at));
    file_.read(at, bytes);
    for (const char letter : as_text(bytes)) {
      const bool line_starts = previous == '\n' || (previous == '\r' && !ends_word(letter));
      if (line_starts && last_shown != '\\') return at;
      if (!ends_word(letter)) last_shown = letter;
      previous = letter;
      ++at;
    }
  }
  return file_.size();
}

void ChunkedFile::read_raw(std::size_t chunk, Bytes& into) const {
  const std::size_t size = starts_[chunk + 1] - starts_[chunk];
  into.clear();
  if (into.capacity() <= size) into.reserve(size + kSmallestChunk);
  into.resize(size);
  file_.read(starts_[chunk], into);
}

std::string_view ChunkedFile::read(std::size_t chunk) {
  Bytes& bytes = buffers_.local();
  read_raw(chunk, bytes);
  tidy({reinterpret_cast<char*>(bytes.data()), bytes.size()});
  bytes.push_back('\n');
  return as_text(bytes);
}

Location ChunkedFile::locate(std::size_t chunk, std::size_t offset) const {
  Bytes bytes;
  std::size_t line = 1;
  for (std::size_t earlier = 0; earlier < chunk; ++earlier) {
    read_raw(earlier, bytes);
    line += std::ranges::count(as_text(bytes), line_end_of(as_text(bytes)));
  }
  read_raw(chunk, bytes);
  return obj::locate(name_, as_text(bytes), line, offset);
}

}  // namespace specula::obj
