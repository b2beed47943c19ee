#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/console.h"

namespace specula {

/// A flag, or with a name in capitals an operand. An operand is required, and one that ends in "..." repeats.
struct Argument {
  std::string names;  ///< "-o, --output" or "INPUT".
  std::string value;  ///< What follows a flag, such as "WxH". It is empty for a switch.
  std::string help;
  /// Called with each value that is given. It throws an Error that holds only the cause.
  std::function<void(const std::string&)> take;

  bool is_operand() const { return !names.starts_with('-'); }
};

/// A command as plain data, from which come its parser, its --help and its part of the man page.
struct Command {
  std::string_view name, summary, description;
  std::vector<Argument> arguments;
  std::vector<std::string_view> examples;
  /// Runs it with what its arguments took.
  std::function<Status()> run;
};

std::vector<Command> all_commands();

}  // namespace specula
