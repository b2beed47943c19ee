// Standard output is for results, and standard error for everything else.
#pragma once

#include <exception>
#include <string>
#include <string_view>

namespace specula {

/// The exit status. Of several, the greatest counts.
enum class Status { done = 0, different = 1, failed = 2 };

/// Writes the text to standard output at once, or throws an Error.
void print_result(std::string_view text);

/// Writes a line to standard error.
void print_message(std::string_view message);

/// Draws a line on standard error, a terminal, that the next thing printed replaces. Empty text only clears it.
void print_passing_line(std::string_view text);

/// What to tell the user about any exception, running out of memory included.
std::string message_of(const std::exception& error);

}  // namespace specula
