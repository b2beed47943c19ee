#pragma once

#include <cstddef>
#include <functional>

namespace specula {

/// Runs `job` for each index below `count`, in parallel. Where several throw, the exception is that of the lowest
/// index, so that the message does not depend on the threads.
void side_by_side(std::size_t count, const std::function<void(std::size_t)>& job);

}  // namespace specula
