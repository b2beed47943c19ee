#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>

#include "base/load_log.h"
#include "image/picture.h"

namespace specula {

/// Decodes each picture file once, however many threads ask for it and by whatever path.
class PictureCache {
 public:
  std::shared_ptr<const Picture> read(const std::filesystem::path& file, LoadLog& log);

 private:
  struct Entry;
  std::mutex mutex_;
  std::map<std::filesystem::path, std::shared_ptr<Entry>> entries_;
};

}  // namespace specula
