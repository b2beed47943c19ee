#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace specula {

/// Any bytes as the text of an XML or HTML element or quoted attribute. Invalid UTF-8, and control characters other
/// than a tab or a line's end, become U+FFFD.
std::string escaped(std::string_view text);

std::string base64(std::span<const std::uint8_t> bytes);

}  // namespace specula
