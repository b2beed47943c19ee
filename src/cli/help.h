#pragma once

#include <span>
#include <string>

#include "cli/command.h"

namespace specula {

std::string version_text();
std::string help_text(std::span<const Command> commands);
std::string help_text(const Command& command);

/// All of the help, in roff.
std::string man_page(std::span<const Command> commands);

}  // namespace specula
