#pragma once

#include <array>
#include <functional>
#include <initializer_list>
#include <optional>

#include "scene/toml/value.h"

namespace specula::scene_file {

/// A key that nothing read. It carries the keys that were asked for, which the JSON Schema is held to.
class UnknownKey : public Error {
 public:
  UnknownKey(const Location& where, std::string_view cause, std::vector<std::string> keys)
      : Error(where, cause), known(std::move(keys)) {}
  std::vector<std::string> known;
};

/// Reads a table's keys, and remembers which were asked for. Each `read` leaves its target alone if the key is absent.
class Table {
 public:
  /// `kind` is "light" for the table light.NAME. The table may be absent.
  explicit Table(const Value* table, std::string_view kind = "");

  const Value* find(std::string_view key);
  /// The one of these keys that is given. A setting takes the place of the file's choice.
  const Value* one_of(std::initializer_list<std::string_view> keys);

  void read(std::string_view key, bool& target) {
    if (const Value* value = find(key)) target = value->as_boolean();
  }
  template <std::floating_point Real>
  void read(std::string_view key, Real& target, Range range = {}) {
    if (const Value* value = find(key)) target = static_cast<Real>(value->as_number(range));
  }
  void read(std::string_view key, int& target, Range range) {
    if (const Value* value = find(key)) target = value->as_whole(range);
  }
  void read(std::string_view key, int& target, int least, const Limit& limit) {
    if (const Value* value = find(key)) target = value->as_whole(least, limit);
  }
  /// `words` are in the order of the enumeration.
  template <class Enum, std::size_t Count>
  void read(std::string_view key, Enum& target, const std::array<std::string_view, Count>& words) {
    if (const Value* value = find(key)) target = static_cast<Enum>(value->as_choice(words));
  }
  /// Reads by one of Value's `as_` functions.
  template <class Target, class Result>
  void read(std::string_view key, Target& target, Result (Value::*as)() const) {
    if (const Value* value = find(key)) target = (value->*as)();
  }

  /// Ends the reading of a table that has a `type`, the first of `types` by default, and gives what `reader(table,
  /// type)` makes of it. A key of another type is an Error that says so, unless a setting has changed the type under
  /// it. To learn their keys, `reader` is also shown an empty table as each other type.
  template <class Reader>
  auto finish_typed(std::span<const std::string_view> types, const Reader& reader) {
    const Value* given = find("type");
    const int type = given == nullptr ? 0 : given->as_choice(types);
    auto result = reader(*this, type);
    finish_typed(types, given, reader);
    return result;
  }

  /// Throws UnknownKey for the first key that nothing asked for.
  void finish() const;

 private:
  using TypeReader = std::function<void(Table&, int type)>;
  void finish_typed(std::span<const std::string_view> types, const Value* given, const TypeReader& reader);
  bool was_asked(std::string_view key) const;
  std::string title() const;

  const Value* table_;
  std::string_view kind_;
  std::vector<std::string_view> asked_;
};

}  // namespace specula::scene_file
