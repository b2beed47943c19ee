// A TOML document as plain values that know where they were written.
#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"

namespace specula::scene_file {

/// The scene file, or one --set.
struct Source {
  std::string name;
  std::filesystem::path folder;  ///< What its paths are relative to.
  int rank = 0;                  ///< 0 for the file, then 1, 2, ... for the settings. A higher rank overrides.
  std::string text;
  std::vector<std::string_view> lines;  ///< Of a file.
};

struct Place {
  const Source* source = nullptr;
  std::uint32_t line = 0, column = 0;

  Location location() const;
};

/// Beyond this, products of a scene's numbers would overflow a float.
constexpr double kLargest = 1e12;

/// The numbers that a key takes.
struct Range {
  double least = -kLargest, most = kLargest;
  bool open_below = false, open_above = false;
};

constexpr Range kNotNegative{0}, kPositive{.least = 0, .open_below = true}, kFraction{0, 1};

/// A value with its key. Each `as_` function throws a located Error if the value is not of that kind and range.
struct Value {
  enum class Kind { table, list, text, number, boolean, date };
  Kind kind = Kind::table;
  std::string key;  ///< A list's items have the list's.
  Place key_place, place;
  double number = 0;
  std::string text;          ///< Of a string; or a setting's bare word, whatever else it reads as.
  std::vector<Value> items;  ///< Of a list, or of a table in the order written.

  [[noreturn]] void fail(std::string_view cause) const;
  [[noreturn]] void fail_at_key(std::string_view cause) const;
  [[noreturn]] void fail_expecting(std::string_view what) const;

  bool as_boolean() const;
  double as_number(Range range = {}) const;
  int as_whole(Range range) const;
  /// From `least` up to the limit.
  int as_whole(int least, const Limit& limit) const;
  const std::string& as_text() const;
  /// The index of the word among `words`.
  int as_choice(std::span<const std::string_view> words) const;
  /// Exactly `count` items, which the message calls `what`.
  const std::vector<Value>& as_list(std::size_t count, std::string_view what) const;
  /// A list's items, or else the value alone.
  std::span<const Value> as_one_or_many() const;
  const std::vector<Value>& as_table() const;
  glm::dvec3 as_point() const;
  /// A vector that is not zero, at unit length.
  glm::dvec3 as_direction() const;
  /// Linear, from a number, three, or "#rrggbb".
  glm::vec3 as_color() const;
  /// [width, height], within the limits of a picture.
  glm::ivec2 as_picture_size() const;
};

}  // namespace specula::scene_file
