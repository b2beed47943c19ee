#pragma once

#include <string>
#include <vector>

#include "cli/console.h"

namespace specula {

/// Does what the words after the program's name ask for. A wrong call is an Error.
Status run_command_line(std::vector<std::string> words);

}  // namespace specula
