#include "scene/gltf/container.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstring>

#include "base/input_file.h"

namespace specula::gltf {
namespace {

constexpr std::size_t kHeaderSize = 12, kChunkHeaderSize = 8;

Location located(Location where, std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::size_t start = before.rfind('\n') + 1;
  where.line = std::ranges::count(before, '\n') + 1;
  where.column = before.size() - start + 1;
  where.text = text.substr(start, text.find('\n', start) - start);
  return where;
}

/// tinygltf recurses once for each level.
void check_nesting(std::string_view text, const Location& where) {
  std::uint64_t depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"') quoted = !quoted;
    if (letter == '\\') ++at;
    if (quoted) continue;
    if ((letter == ']' || letter == '}') && depth > 0) --depth;
    if ((letter == '[' || letter == '{') && ++depth > limits::kNesting.most) {
      limits::kNesting.enforce(depth, located(where, text, at));
    }
  }
}

/// The library's message, without its number, its position or the text that it quotes, which may be megabytes.
std::string cause_of(const nlohmann::json::exception& error) {
  std::string_view cause = error.what();
  cause = cause.substr(0, cause.find("; last read"));
  const std::size_t dash = cause.find(" - ");
  return "it is not glTF's JSON: " +
         std::string(cause.substr(dash == cause.npos ? cause.find(' ') + 1 : dash + 3, 200));
}

}  // namespace

Container open_container(std::span<const std::uint8_t> file, const Location& where) {
  if (!as_text(file).starts_with("glTF")) return {as_text(file), {}};
  const auto bytes_at = [&](std::size_t offset, std::size_t count) {
    if (offset + count > file.size()) throw Error(where, "the binary glTF file is cut short");
    return file.subspan(offset, count);
  };
  const auto number_at = [&](std::size_t offset) {
    std::uint32_t number = 0;
    std::memcpy(&number, bytes_at(offset, sizeof number).data(), sizeof number);
    return number;
  };
  if (number_at(4) != 2) throw Error(where, "it is glTF " + std::to_string(number_at(4)) + ", and only 2 is read");
  file = bytes_at(0, number_at(8));
  Container container;
  for (std::size_t at = kHeaderSize; at + kChunkHeaderSize <= file.size(); at += kChunkHeaderSize + number_at(at)) {
    const std::string_view type = as_text(bytes_at(at + 4, 4));
    const std::span<const std::uint8_t> data = bytes_at(at + kChunkHeaderSize, number_at(at));
    if (type == "JSON" && container.json.empty()) container.json = as_text(data);
    if (type.starts_with("BIN") && container.binary.empty()) container.binary = data;
  }
  return container;
}

nlohmann::json parse_json(std::string_view text, const Location& where) {
  check_nesting(text, where);
  try {
    return nlohmann::json::parse(text);
  } catch (const nlohmann::json::parse_error& error) {
    throw Error(located(where, text, error.byte - 1), cause_of(error));
  } catch (const nlohmann::json::exception& error) {
    throw Error(where, cause_of(error));
  }
}

}  // namespace specula::gltf
