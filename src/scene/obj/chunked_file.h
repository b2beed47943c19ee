#pragma once

#include <tbb/enumerable_thread_specific.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/input_file.h"

namespace specula::obj {

/// A text file cut between statements into chunks that fit the processor's cache. It is never in memory as a whole.
class ChunkedFile {
 public:
  ChunkedFile(const std::filesystem::path& path, LoadLog& log);

  const std::string& name() const { return name_; }
  std::size_t chunk_count() const { return starts_.size() - 1; }

  /// The chunk after `tidy`, with a line end added. It lasts until this thread reads another.
  std::string_view read(std::size_t chunk);

  /// The place of a byte of a chunk. It reads all the file up to there, so it is for messages only.
  Location locate(std::size_t chunk, std::size_t offset) const;

 private:
  std::uint64_t statement_after(std::uint64_t offset) const;
  void read_raw(std::size_t chunk, Bytes& into) const;

  std::string name_;
  InputFile file_;
  std::vector<std::uint64_t> starts_;
  tbb::enumerable_thread_specific<Bytes> buffers_;
};

}  // namespace specula::obj
