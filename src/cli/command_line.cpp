#include "cli/command_line.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <filesystem>

#include "base/error.h"
#include "cli/command.h"
#include "cli/help.h"

namespace specula {
namespace {

void add_argument(CLI::App& parser, const Argument& argument) {
  const auto take_all = [&argument](const std::vector<std::string>& values) {
    for (const std::string& value : values) {
      try {
        argument.take(value);
      } catch (const Error& error) {
        throw Error(printable(fmt::format("{} '{}': {}", argument.names, value, error.what())));
      }
    }
    return true;
  };
  if (argument.is_operand()) {
    CLI::Option* operand = parser.add_option(argument.names.substr(0, argument.names.find('.')), take_all);
    if (argument.names.ends_with("...")) operand->expected(1, -1)->allow_extra_args();
    operand->required();
  } else if (argument.value.empty()) {
    parser.add_flag_callback(argument.names, [&argument] { argument.take(""); });
  } else {
    parser.add_option(argument.names, take_all)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }
}

/// Why a word that the parser had no use for is wrong.
std::string complaint_about(const std::string& word, const Command& command) {
  if (!word.starts_with('-')) return fmt::format("'{}' is one argument too many", word);
  std::vector<std::string> flags;
  for (const Argument& argument : command.arguments) {
    if (!argument.is_operand()) flags.push_back(argument.names.substr(argument.names.find("--")));
  }
  const std::string flag = word.substr(0, word.find('='));
  return fmt::format("unknown option '{}'{}", flag, suggestion(flag, flags));
}

[[noreturn]] void refuse_call(const Command& command, const std::string& cause) {
  throw Error(fmt::format("specula {0}: {1}\nSee 'specula {0} --help'.", command.name, printable(cause)));
}

Status run_command(const Command& command, std::vector<std::string> words) {
  CLI::App parser;
  parser.allow_extras();
  for (const Argument& argument : command.arguments) add_argument(parser, argument);
  std::string cause;
  try {
    std::ranges::reverse(words);  // CLI11 takes them from the back.
    parser.parse(words);
  } catch (const CLI::CallForHelp&) {
    print_result(help_text(command));
    return Status::done;
  } catch (const std::runtime_error& error) {
    cause = error.what();
  }
  // A misspelt flag comes first, as it is often the cause of the rest.
  for (const std::string& word : parser.remaining()) {
    if (word != "--") refuse_call(command, complaint_about(word, command));
  }
  if (!cause.empty()) refuse_call(command, cause);
  return command.run();
}

const Command& command_named(const std::string& word, const std::vector<Command>& commands) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.name == word) return command;
    names.emplace_back(command.name);
  }
  const std::string advice = std::filesystem::path(word).has_extension()
                                 ? fmt::format("; did you mean 'specula render {}'?", word)
                                 : suggestion(word, names);
  throw Error(printable(fmt::format("specula: unknown command '{}'{}", word, advice)) + "\nSee 'specula --help'.");
}

}  // namespace

Status run_command_line(std::vector<std::string> words) {
  const std::vector<Command> commands = all_commands();
  if (words.empty()) throw Error(help_text(commands));
  const std::string first = words.front();
  words.erase(words.begin());
  if (first == "--help" || first == "-h" || first == "help") {
    print_result(words.empty() ? help_text(commands) : help_text(command_named(words.front(), commands)));
  } else if (first == "--version") {
    print_result(version_text());
  } else if (first == "--man-page") {
    print_result(man_page(commands));
  } else {
    return run_command(command_named(first, commands), words);
  }
  return Status::done;
}

}  // namespace specula
