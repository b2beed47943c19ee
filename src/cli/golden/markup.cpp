#include "cli/golden/markup.h"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>

namespace specula {

std::string escaped(std::string_view text) {
  constexpr std::u32string_view kByNumber = U"&<>\"'\t\n\r";
  std::string result;
  for (const char32_t letter : utf8::utf8to32(utf8::replace_invalid(text))) {
    if (kByNumber.find(letter) != std::u32string_view::npos) {
      result += fmt::format("&#{};", static_cast<std::uint32_t>(letter));
    } else {
      const bool is_barred = letter < 0x20 || (letter >= 0x7F && letter < 0xA0) || letter == 0xFFFE || letter == 0xFFFF;
      utf8::append(is_barred ? U'\uFFFD' : letter, result);
    }
  }
  return result;
}

std::string base64(std::span<const std::uint8_t> bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  for (std::size_t first = 0; first < bytes.size(); first += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - first);
    std::uint32_t group = 0;
    for (std::size_t i = 0; i < count; ++i) group |= bytes[first + i] << (16 - 8 * i);
    for (std::size_t i = 0; i <= count; ++i) text[first / 3 * 4 + i] = kDigits[(group >> (18 - 6 * i)) & 63U];
  }
  return text;
}

}  // namespace specula
