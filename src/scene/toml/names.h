#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "scene/toml/value.h"

namespace specula::scene_file {

/// The names of one kind of thing, and the index of each.
class Names {
 public:
  /// `kind` is what messages call one, such as "material".
  /// The tables' names are numbered in order.
  Names(std::string kind, std::span<const Value> tables);

  /// Does nothing, and gives false, if the name is taken.
  bool add(const std::string& name, int index);
  std::optional<int> find(const std::string& name) const;
  /// Throws an Error at the value, with the nearest name, if there is no such name.
  int index_of(const Value& name) const;

  /// The cause for a message about a name that is not here.
  std::string complaint(std::string_view name) const;

 private:
  std::string kind_;
  std::vector<std::string> names_;
  std::unordered_map<std::string, int> indices_;
};

}  // namespace specula::scene_file
