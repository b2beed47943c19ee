#include "scene/gltf/uri.h"

#include <array>
#include <charconv>
#include <string>

namespace specula::gltf {
namespace {

constexpr std::array<std::int8_t, 256> kBase64Values = [] {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<std::int8_t, 256> values{};
  values.fill(-1);
  for (std::size_t value = 0; value < kDigits.size(); ++value) values[kDigits[value]] = static_cast<std::int8_t>(value);
  return values;
}();

std::string percent_decoded(std::string_view uri) {
  std::string name;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    std::uint8_t byte = 0;
    const char* digits = uri.data() + at + 1;
    const bool escape =
        uri[at] == '%' && at + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    name += escape ? static_cast<char>(byte) : uri[at];
    if (escape) at += 2;
  }
  return name;
}

}  // namespace

Bytes embedded_bytes(std::string_view uri, const Location& where) {
  const std::size_t comma = uri.find(',');
  const auto not_base64 = [&] { return Error(where, "a data: URI is not in base 64"); };
  if (comma == uri.npos || !uri.substr(0, comma).ends_with(";base64")) throw not_base64();
  const std::string_view digits = uri.substr(comma + 1, uri.find_last_not_of('=') - comma);
  Bytes bytes(digits.size() * 3 / 4);
  std::uint8_t* out = bytes.data();
  std::uint32_t pending = 0, pending_bits = 0;
  for (const unsigned char digit : digits) {
    if (kBase64Values[digit] < 0) throw not_base64();
    pending = pending << 6U | kBase64Values[digit];
    pending_bits += 6;
    if (pending_bits >= 8) *out++ = pending >> (pending_bits -= 8);
  }
  return bytes;
}

std::optional<std::filesystem::path> find_file(std::string_view uri, const References& references,
                                               const Location& where) {
  const std::string decoded = percent_decoded(uri);
  std::optional<std::filesystem::path> file = references.find(decoded, where);
  return file || decoded == uri ? file : references.find(uri, where);
}

}  // namespace specula::gltf
