#include "scene/toml/table.h"

#include <fmt/core.h>

#include <algorithm>

namespace specula::scene_file {
namespace {

std::span<const Value> items_of(const Value* table) {
  return table == nullptr ? std::span<const Value>() : table->as_table();
}

int rank_of(const Value* value) { return value == nullptr ? 0 : value->key_place.source->rank; }

}  // namespace

Table::Table(const Value* table, std::string_view kind) : table_(table), kind_(kind) {
  if (table != nullptr && table->kind != Value::Kind::table && !kind.empty()) {
    table->fail_at_key(fmt::format("each {0} needs a name: put '{1}' under [{0}.NAME]", kind, table->key));
  }
  asked_.reserve(32);
}

const Value* Table::find(std::string_view key) {
  asked_.push_back(key);
  const std::span<const Value> items = items_of(table_);
  const auto found = std::ranges::find(items, key, &Value::key);
  return found == items.end() ? nullptr : &*found;
}

const Value* Table::one_of(std::initializer_list<std::string_view> keys) {
  const Value* chosen = nullptr;
  for (const std::string_view key : keys) {
    const Value* value = find(key);
    if (value == nullptr) continue;
    if (chosen != nullptr && rank_of(value) == rank_of(chosen)) {
      value->fail_at_key(fmt::format("{} takes '{}' or '{}', not both", title(), chosen->key, key));
    }
    if (rank_of(value) >= rank_of(chosen)) chosen = value;
  }
  return chosen;
}

void Table::finish_typed(std::span<const std::string_view> types, const Value* given, const TypeReader& reader) {
  for (const Value& item : items_of(table_)) {
    if (was_asked(item.key)) continue;
    std::string owners;
    for (std::size_t other = 0; other < types.size(); ++other) {
      Table empty(nullptr);
      reader(empty, static_cast<int>(other));
      if (empty.was_asked(item.key)) owners += fmt::format("{}\"{}\"", owners.empty() ? "" : " or ", types[other]);
    }
    if (owners.empty()) finish();
    if (rank_of(&item) >= rank_of(given)) {
      item.fail_at_key(fmt::format("'{}' is not a key of a {} of type \"{}\"; it belongs to type = {}", item.key, kind_,
                                   given == nullptr ? types[0] : std::string_view(given->text), owners));
    }
    asked_.push_back(item.key);
  }
}

void Table::finish() const {
  for (const Value& item : items_of(table_)) {
    if (was_asked(item.key)) continue;
    std::vector<std::string> known(asked_.begin(), asked_.end());
    const std::string cause = fmt::format("unknown key '{}' in {}{}", item.key, title(), suggestion(item.key, known));
    throw UnknownKey(item.key_place.location(), cause, std::move(known));
  }
}

bool Table::was_asked(std::string_view key) const { return std::ranges::find(asked_, key) != asked_.end(); }

std::string Table::title() const {
  return table_->key.empty() && kind_.empty() ? "the scene"
                                              : fmt::format("[{}{}{}]", kind_, kind_.empty() ? "" : ".", table_->key);
}

}  // namespace specula::scene_file
