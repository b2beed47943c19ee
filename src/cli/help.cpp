#include "cli/help.h"

#include <fmt/core.h>

namespace specula {
namespace {

constexpr std::size_t kWidth = 80, kColumn = 24;
constexpr std::string_view kPurpose = "a fast CPU renderer for mirrors, cubemaps and glass";
constexpr std::string_view kExitStatus =
    "0 done; 1 pictures differ (diff, test); 2 anything wrong with the call, the input or the output.";

/// The text in lines that fit the terminal, for a cursor that stands at `indent`.
std::string wrapped(std::string_view text, std::size_t indent = 0) {
  std::string lines;
  while (text.size() > kWidth - indent) {
    const std::size_t space = text.rfind(' ', kWidth - indent);
    if (space == std::string_view::npos) break;
    lines += fmt::format("{}\n{:{}}", text.substr(0, space), "", indent);
    text.remove_prefix(space + 1);
  }
  return lines + std::string(text) + '\n';
}

std::string row(std::string_view term, std::string_view meaning) {
  return fmt::format("  {:{}} {}", term, kColumn - 3, wrapped(meaning, kColumn));
}

std::string term_of(const Argument& argument) {
  return argument.value.empty() ? argument.names : argument.names + ' ' + argument.value;
}

std::string usage_of(const Command& command) {
  std::string usage = fmt::format("specula {}", command.name);
  for (const Argument& argument : command.arguments) {
    if (argument.is_operand()) usage += ' ' + argument.names;
  }
  return usage + " [OPTION]...";
}

/// A line of roff that shows the text as it is.
std::string roff(std::string_view text) {
  std::string line = "\\&";
  for (const char letter : text) {
    if (letter == '-' || letter == '\\') line += '\\';
    line += letter == '\'' ? "\\(aq" : std::string(1, letter);
  }
  return line + '\n';
}

std::string man_section(const Command& command) {
  std::string section = ".SS " + roff(usage_of(command)) + roff(command.description);
  for (const Argument& argument : command.arguments) {
    section += ".TP\n.B " + roff(term_of(argument)) + roff(argument.help);
  }
  section += ".PP\nExamples:\n.IP\n.EX\n";
  for (const std::string_view example : command.examples) section += roff(example);
  return section + ".EE\n";
}

}  // namespace

std::string version_text() { return "specula " SPECULA_VERSION "\n"; }

std::string help_text(std::span<const Command> commands) {
  std::string text = fmt::format("Specula, {}.\n\nUsage: specula COMMAND [ARGUMENT]...\n\nCommands:\n", kPurpose);
  for (const Command& command : commands) text += row(command.name, command.summary);
  text += "\nOptions:\n" + row("-h, --help", "Show this, or after a command that command's help");
  text += row("--version", "Show the version") + row("--man-page", "Print the man page, in roff") + "\nExamples:\n";
  for (const Command& command : commands) text += fmt::format("  {}\n", command.examples.front());
  return text + '\n' + wrapped("Exit status: " + std::string(kExitStatus));
}

std::string help_text(const Command& command) {
  std::string text = fmt::format("Usage: {}\n\n{}\n", usage_of(command), wrapped(command.description));
  for (const Argument& argument : command.arguments) text += row(term_of(argument), argument.help);
  text += "\nExamples:\n";
  for (const std::string_view example : command.examples) text += fmt::format("  {}\n", example);
  return text;
}

std::string man_page(std::span<const Command> commands) {
  std::string page = fmt::format(".TH SPECULA 1 \"\" \"specula {}\"\n.SH NAME\nspecula \\- {}\n.SH SYNOPSIS\n.nf\n",
                                 SPECULA_VERSION, kPurpose);
  for (const Command& command : commands) page += roff(usage_of(command));
  page += roff("specula [COMMAND] --help") + roff("specula --version") + ".fi\n.SH COMMANDS\n";
  for (const Command& command : commands) page += man_section(command);
  return page + ".SH ENVIRONMENT\n.TP\n.B SPECULA_ISA\n" +
         roff("The widest instruction set to use: baseline, avx2 or avx512.") + ".SH EXIT STATUS\n" +
         roff(kExitStatus) + ".SH SEE ALSO\n" +
         roff("The manual is in share/doc/specula, and the example scenes are in share/specula, under the prefix.");
}

}  // namespace specula
