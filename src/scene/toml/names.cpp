#include "scene/toml/names.h"

#include <fmt/core.h>

namespace specula::scene_file {

Names::Names(std::string kind, std::span<const Value> tables) : kind_(std::move(kind)) {
  for (const Value& table : tables) add(table.key, static_cast<int>(names_.size()));
}

bool Names::add(const std::string& name, int index) {
  const bool is_new = indices_.try_emplace(name, index).second;
  if (is_new) names_.push_back(name);
  return is_new;
}

std::optional<int> Names::find(const std::string& name) const {
  const auto found = indices_.find(name);
  return found == indices_.end() ? std::nullopt : std::optional(found->second);
}

int Names::index_of(const Value& name) const {
  if (const std::optional<int> index = find(name.as_text())) return *index;
  name.fail(complaint(name.text));
}

std::string Names::complaint(std::string_view name) const {
  return fmt::format("there is no {} called '{}'{}", kind_, name, suggestion(name, names_));
}

}  // namespace specula::scene_file
