#pragma once

#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace specula {

/// A place in a file. Lines and columns count from 1, and 0 means unknown.
struct Location {
  std::string file;
  std::size_t line = 0;
  std::size_t column = 0;
  std::string text;  ///< The line itself, to show under the message.
};

/// The text with '?' for its control characters: a file's text must not be able to steer the terminal.
std::string printable(std::string_view text);

/// "hall.toml:14:8: cause", then the line and a caret where they are known. Control characters are shown as '?'.
std::string describe(const Location& where, std::string_view cause);

/// Anything wrong with the call, the input or the output. `what()` is the whole message for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  Error(const Location& where, std::string_view cause) : std::runtime_error(describe(where, cause)) {}
};

/// The end of a message about an unknown word: "; did you mean 'color'?", else "; the choices are a, b, c", else "".
std::string suggestion(std::string_view word, std::span<const std::string> choices);

}  // namespace specula
