// The words and lines that OBJ and MTL files have in common.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/error.h"

namespace specula::obj {

/// Numbers stay below this, so that their squares fit in a float.
constexpr double kLargestNumber = 1e15;

/// Whether the letter is a space, a tab, a line's end or another control character.
constexpr bool ends_word(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

/// The next word of the line, or its end.
inline const char* skip_blanks(const char* at) {
  while (ends_word(*at) && *at != '\n') ++at;
  return at;
}

/// Reads the number that is the whole word at `at`, and gives the word's end, or null if it is anything else.
/// There must be a blank before `end`.
const char* read_number(const char* at, const char* end, double& number);

/// Why `read_number` refused a word.
std::string not_a_number(std::string_view word);

std::string_view trimmed(std::string_view text);
/// A name without the blanks or double quotes round it.
std::string_view unquoted(std::string_view text);
/// Removes the first word from `text`, and gives it.
std::string_view take_word(std::string_view& text);

/// Throws unless a file's first bytes could be text.
void require_text(std::string_view start, const std::string& file, std::string_view format);

/// LF, or CR in text that has no LF.
char line_end_of(std::string_view text);

/// Turns a byte-order mark, comments and line continuations into blanks, and lone CRs into line ends. No other byte
/// moves.
void tidy(std::span<char> text);

/// The place of byte `offset` in some lines of a file, as they were before `tidy`.
Location locate(const std::string& file, std::string_view text, std::size_t first_line, std::size_t offset);

}  // namespace specula::obj
