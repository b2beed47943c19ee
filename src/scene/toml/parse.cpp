#include "scene/toml/parse.h"

#include <algorithm>
#include <cctype>

#include "scene/toml/library.h"

namespace specula::scene_file {
namespace {

/// The offset of the last letter of the string that starts at `start`.
std::size_t end_of_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const std::string triple(3, quote);
  const bool long_form = text.substr(start).starts_with(triple);
  std::size_t at = start + (long_form ? 3 : 1);
  while (at < text.size() && !(long_form ? text.substr(at).starts_with(triple) : text[at] == quote)) {
    at += quote == '"' && text[at] == '\\' ? 2 : 1;
  }
  while (long_form && at + 1 < text.size() && text[at + 1] == quote) ++at;
  return at;
}

/// toml++ limits the nesting of values, but a dotted key of very many parts overflows its stack.
void limit_key_parts(std::string_view text, const Source& source) {
  std::size_t parts = 1;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"' || letter == '\'') {
      at = end_of_string(text, at);
    } else if (letter == '#') {
      at = std::min(text.find('\n', at), text.size()) - 1;
    } else if (letter == '\n' || letter == '=' || letter == ',') {
      parts = 1;
    } else if (letter == '.' && ++parts > limits::kKeyParts.most) {
      const auto line = static_cast<std::uint32_t>(1 + std::ranges::count(text.substr(0, at), '\n'));
      limits::kKeyParts.enforce(parts, Place{&source, line}.location());
    }
  }
}

Place place_of(const toml::source_region& region, const Source& source) {
  return {&source, region.begin.line, region.begin.column};
}

void convert(const toml::node& node, const Source& source, Value& value, std::size_t depth) {
  value.place = place_of(node.source(), source);
  if (depth > limits::kNesting.most) limits::kNesting.enforce(depth, value.place.location());
  if (const toml::table* table = node.as_table()) {
    value.items.reserve(table->size());
    for (const auto& [key, item] : *table) {
      value.items.push_back({.key = std::string(key.str()), .key_place = place_of(key.source(), source)});
      convert(item, source, value.items.back(), depth + 1);
    }
    std::ranges::sort(value.items, {},
                      [](const Value& item) { return std::pair(item.key_place.line, item.key_place.column); });
  } else if (const toml::array* array = node.as_array()) {
    value.kind = Value::Kind::list;
    value.items.assign(array->size(), {.key = value.key, .key_place = value.key_place});
    for (std::size_t index = 0; index < array->size(); ++index) {
      convert((*array)[index], source, value.items[index], depth + 1);
    }
  } else if (const auto* text = node.as_string()) {
    value.kind = Value::Kind::text;
    value.text = text->get();
  } else if (const auto* flag = node.as_boolean()) {
    value.kind = Value::Kind::boolean;
    value.number = flag->get() ? 1 : 0;
  } else if (node.is_number()) {
    value.kind = Value::Kind::number;
    value.number = node.is_integer() ? static_cast<double>(node.as_integer()->get()) : node.as_floating_point()->get();
  } else {
    value.kind = Value::Kind::date;
  }
}

/// What people most often meant by a line that is not TOML.
std::string_view hint_for(const Location& where, std::string_view cause) {
  const auto has = [](std::string_view text, std::string_view part) { return text.find(part) != std::string::npos; };
  const std::string_view line = where.text;
  if (has(cause, "utf-8") || has(line, std::string_view("\0", 1))) return "; a scene is text, saved as UTF-8";
  if (has(line, "\\") && has(line, "\"")) {
    return "; in double quotes a backslash starts an escape, so put a path in single quotes or write it with /";
  }
  if (has(line, "\u00A0")) return "; the line has a no-break space, which only looks like a space";
  if (has(line, "\u201C") || has(line, "\u2018")) return "; use straight quotes";
  const std::size_t value = line.find_first_not_of(" \t", line.find('=') + 1);
  if (!has(line, "=") || has(cause, "redefine") || value == std::string::npos) return "";
  if (line[value] == '#') return "; a colour needs quotes, as in \"#ffc040\"";
  if (std::isalpha(static_cast<unsigned char>(line[value])) != 0) {
    return "; text needs quotes, and true and false are in lower case";
  }
  if (has(cause, "','")) return "; write decimals with a point, and lists in [brackets]";
  return "";
}

}  // namespace

Value parse(std::string_view text, const Source& source) {
  limit_key_parts(text, source);
  try {
    Value root{.key_place = {&source}};
    convert(toml::parse(text), source, root, 0);
    return root;
  } catch (const toml::parse_error& error) {
    const Location where = place_of(error.source(), source).location();
    throw Error(where, std::string(error.description()) + std::string(hint_for(where, error.description())));
  }
}

}  // namespace specula::scene_file
