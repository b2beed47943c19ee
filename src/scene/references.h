#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "base/load_log.h"
#include "scene/model_file.h"

namespace specula {

/// `name` in `folder`, with backslashes and wrong case forgiven, or nothing if it is not there.
std::optional<std::filesystem::path> find_file(const std::filesystem::path& folder, std::string_view name);

/// Finds the files that a model refers to, as other systems' tools wrote their names, and keeps a stranger's model
/// from reading past the parent of its folder. Any thread may use it.
class References {
 public:
  References(const std::filesystem::path& model, const ModelOptions& options, LoadLog& log);

  /// The file that `reference` names, relative to `folder`, or nothing if it is missing. Backslashes and wrong case
  /// are forgiven, and a path from another machine is looked for nearby by its last parts. The file is noted in the
  /// log, missing or not. One that lies out of bounds, symlinks followed, is an Error at `where` that names --allow.
  std::optional<std::filesystem::path> find(std::string_view reference, const std::filesystem::path& folder,
                                            const Location& where) const;

  /// The same, relative to the model's own folder.
  std::optional<std::filesystem::path> find(std::string_view reference, const Location& where) const {
    return find(reference, folder_, where);
  }

 private:
  bool may_read(const std::filesystem::path& file) const;

  std::filesystem::path folder_;
  std::vector<std::filesystem::path> roots_;
  LoadLog& log_;
};

}  // namespace specula
