#include "scene/toml/value.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "image/color.h"

namespace specula::scene_file {
namespace {

std::string shown(const Value& value) {
  switch (value.kind) {
    case Value::Kind::table:
      return "a table";
    case Value::Kind::list:
      return fmt::format("a list of {}", value.items.size());
    case Value::Kind::text:
      return fmt::format("the text \"{}\"", value.text.substr(0, 60));
    case Value::Kind::number:
      return fmt::format("{}", value.number);
    case Value::Kind::boolean:
      return value.number != 0 ? "true" : "false";
    case Value::Kind::date:
      break;
  }
  return "a date or time";
}

/// From "#rrggbb" or "#rgb".
std::optional<glm::vec3> hex_color(std::string_view text) {
  if (!text.starts_with('#') || (text.size() != 7 && text.size() != 4)) return std::nullopt;
  const std::size_t digits = text.size() / 3;
  glm::vec3 color;
  for (int channel = 0; channel < 3; ++channel) {
    const char* start = text.data() + 1 + channel * digits;
    unsigned level = 0;
    if (std::from_chars(start, start + digits, level, 16).ptr != start + digits) return std::nullopt;
    color[channel] = linear_from_srgb(level / (digits == 2 ? 255.0F : 15.0F));
  }
  return color;
}

}  // namespace

Location Place::location() const {
  if (source->lines.empty()) return {source->name};
  const bool known = line > 0 && line <= source->lines.size();
  return {source->name, line, column, known ? std::string(source->lines[line - 1]) : ""};
}

void Value::fail(std::string_view cause) const { throw Error(place.location(), cause); }

void Value::fail_at_key(std::string_view cause) const { throw Error(key_place.location(), cause); }

void Value::fail_expecting(std::string_view what) const {
  fail(fmt::format("'{}' must be {}, not {}", key, what, shown(*this)));
}

bool Value::as_boolean() const {
  if (kind != Kind::boolean) fail_expecting("true or false");
  return number != 0;
}

double Value::as_number(Range range) const {
  if (kind != Kind::number) fail_expecting("a number");
  if (!std::isfinite(number)) fail_expecting("a finite number");
  // What is too small for a float must not pass for a positive number.
  const double margin = 1 / kLargest;
  if (number < range.least + (range.open_below ? margin : 0)) {
    fail_expecting(fmt::format("{} {}", range.open_below ? "more than" : "at least", range.least));
  }
  if (number > range.most - (range.open_above ? margin : 0)) {
    fail_expecting(fmt::format("{} {}", range.open_above ? "less than" : "at most", range.most));
  }
  return number;
}

int Value::as_whole(Range range) const {
  if (kind != Kind::number || number != std::floor(number)) fail_expecting("a whole number");
  return static_cast<int>(as_number(range));
}

int Value::as_whole(int least, const Limit& limit) const {
  const auto most = static_cast<double>(limit.most);
  if (kind == Kind::number && number >= most + 1 && number < 1e19) limit.enforce(number, place.location());
  return as_whole({static_cast<double>(least), most});
}

const std::string& Value::as_text() const {
  if (kind != Kind::text && text.empty()) fail_expecting("text in quotes");
  return text;
}

int Value::as_choice(std::span<const std::string_view> words) const {
  const auto found = std::ranges::find(words, as_text());
  if (found != words.end()) return static_cast<int>(found - words.begin());
  const std::vector<std::string> choices(words.begin(), words.end());
  fail(fmt::format("'{}' cannot be '{}'{}", key, text, suggestion(text, choices)));
}

const std::vector<Value>& Value::as_list(std::size_t count, std::string_view what) const {
  if (kind != Kind::list || items.size() != count) fail_expecting(what);
  return items;
}

std::span<const Value> Value::as_one_or_many() const {
  return kind == Kind::list ? std::span<const Value>(items) : std::span<const Value>(this, 1);
}

const std::vector<Value>& Value::as_table() const {
  if (kind != Kind::table) fail_expecting("a table");
  return items;
}

glm::dvec3 Value::as_point() const {
  const std::vector<Value>& parts = as_list(3, "three numbers, [x, y, z]");
  return {parts[0].as_number(), parts[1].as_number(), parts[2].as_number()};
}

glm::dvec3 Value::as_direction() const {
  const glm::dvec3 vector = as_point();
  if (glm::length(vector) < 1 / kLargest) fail(fmt::format("'{}' is a direction, so it cannot be zero", key));
  return glm::normalize(vector);
}

glm::vec3 Value::as_color() const {
  constexpr std::string_view kColor = "a colour: a number, [r, g, b] or \"#rrggbb\"";
  if (kind == Kind::number) return glm::vec3(static_cast<float>(as_number(kNotNegative)));
  if (const auto color = hex_color(text)) return *color;
  const std::vector<Value>& parts = as_list(3, kColor);
  return {parts[0].as_number(kNotNegative), parts[1].as_number(kNotNegative), parts[2].as_number(kNotNegative)};
}

glm::ivec2 Value::as_picture_size() const {
  const std::vector<Value>& sides = as_list(2, "two whole numbers, [width, height]");
  const glm::ivec2 size{sides[0].as_whole(1, limits::kPictureSide), sides[1].as_whole(1, limits::kPictureSide)};
  limits::enforce_picture(size.x, size.y, place.location());
  return size;
}

}  // namespace specula::scene_file
