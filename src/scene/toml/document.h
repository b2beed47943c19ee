#pragma once

#include <deque>

#include "base/load_log.h"
#include "scene/toml/value.h"

namespace specula::scene_file {

/// What a scene file says, with the command line's settings laid over it.
class Document {
 public:
  Document() = default;
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  void read_file(const std::filesystem::path& file, LoadLog& log);
  /// Stands in for a scene file that has only the object "model".
  void show_model(const std::filesystem::path& file);
  /// Applies KEY=VALUE.
  void set(const std::string& setting);

  const Value& root() const { return root_; }

 private:
  std::deque<Source> sources_;
  Value root_;
};

}  // namespace specula::scene_file
