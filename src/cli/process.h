// How the process starts, runs and ends.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "cli/console.h"

namespace specula {

/// From now on a signal that ends the process, or an exception that nothing catches, removes unfinished outputs and
/// says why. A closed pipe or a file size limit fails the write instead. Call it before any thread starts.
void guard_process();

/// Runs the command on that many threads, however many cores there are, or else on one for each core.
Status run_on_threads(std::optional<int> threads, const std::function<Status()>& command);

/// Spares the time that freeing a large value takes, when the process is about to end. Sanitizer builds free such
/// values at exit, the latest first.
void keep_until_exit(std::shared_ptr<const void> value);

[[noreturn]] void end_process(Status status);

}  // namespace specula
