#include "scene/toml/document.h"

#include <algorithm>

#include "base/input_file.h"
#include "scene/toml/parse.h"

namespace specula::scene_file {
namespace {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
    end = std::min(text.find(separator, start), text.size());
    pieces.push_back(text.substr(start, end - start));
  }
  return pieces;
}

/// The value that a dotted key leads to, in a document that has nothing else.
Value& only_value(Value& root) {
  Value* value = &root;
  while (value->kind == Value::Kind::table) value = &value->items.front();
  return *value;
}

/// A TOML value; or a word, or list of words, whose quotes the shell took or the user left out.
Value loose_value(std::string_view text, const std::string& key, const Source& source) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  const bool bare = text.find_first_of("[{\"'") != 0;
  Value value{.kind = Value::Kind::text, .key = key, .key_place = {&source}, .place = {&source}};
  try {
    if (!bare || text.find_first_of("#\n") == std::string_view::npos) {
      value = std::move(parse("value = " + std::string(text), source).items.front());
    }
  } catch (const Error&) {
    const bool plain_list = text.starts_with('[') && text.find_first_of("[]{\"'", 1) == text.size() - 1;
    if (!bare && !(plain_list && text.ends_with(']'))) throw;
    if (!bare) {
      value.kind = Value::Kind::list;
      for (const std::string_view item : split(text.substr(1, text.size() - 2), ',')) {
        value.items.push_back(loose_value(item, key, source));
      }
    }
  }
  if (bare) value.text = text;
  value.key = key;
  if (value.kind == Value::Kind::list) {
    for (Value& item : value.items) item.key = key;
  }
  return value;
}

void lay_over(Value& under, Value over) {
  if (under.kind != Value::Kind::table || over.kind != Value::Kind::table) {
    under = std::move(over);
    return;
  }
  for (Value& item : over.items) {
    const auto found = std::ranges::find(under.items, item.key, &Value::key);
    if (found == under.items.end()) {
      under.items.push_back(std::move(item));
    } else {
      lay_over(*found, std::move(item));
    }
  }
}

}  // namespace

void Document::read_file(const std::filesystem::path& file, LoadLog& log) {
  Source& source = sources_.emplace_back(Source{file.string(), file.parent_path()});
  source.text = as_text(InputFile(file, limits::kSceneBytes, log).read_all());
  source.lines = split(source.text, '\n');
  root_ = parse(source.text, source);
}

void Document::show_model(const std::filesystem::path& file) {
  root_ = parse("object.model.file = ''", sources_.emplace_back(Source{file.string()}));
  only_value(root_).text = file.string();
}

void Document::set(const std::string& setting) {
  const int rank = static_cast<int>(sources_.size());
  const Source& source = sources_.emplace_back(Source{.name = "--set " + setting.substr(0, 200), .rank = rank});
  const std::size_t equals = setting.find('=');
  if (equals == std::string::npos || equals == 0 || setting.find_first_of("[#\n") < equals) {
    throw Error({source.name}, "a setting is KEY=VALUE, as in image.samples=8");
  }
  Value change = parse(setting.substr(0, equals) + " = 0", source);
  Value& target = only_value(change);
  target = loose_value(std::string_view(setting).substr(equals + 1), target.key, source);
  lay_over(root_, std::move(change));
}

}  // namespace specula::scene_file
