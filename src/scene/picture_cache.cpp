#include "scene/picture_cache.h"

#include <tbb/collaborative_call_once.h>

#include "image/codecs.h"

namespace specula {

struct PictureCache::Entry {
  tbb::collaborative_once_flag decoded;
  std::shared_ptr<const Picture> picture;
};

std::shared_ptr<const Picture> PictureCache::read(const std::filesystem::path& file, LoadLog& log) {
  log.note_file(file);
  std::error_code failed;
  const std::filesystem::path real = std::filesystem::canonical(file, failed);
  std::unique_lock lock(mutex_);
  std::shared_ptr<Entry>& entry = entries_[failed ? file : real];
  if (!entry) entry = std::make_shared<Entry>();
  lock.unlock();
  tbb::collaborative_call_once(entry->decoded,
                               [&] { entry->picture = std::make_shared<Picture>(read_picture(file, log)); });
  return entry->picture;
}

}  // namespace specula
