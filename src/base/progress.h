#pragma once

#include <functional>

namespace specula {

/// Told the share of a job that is done, from 0 to 1, by any thread. It may be empty.
using Progress = std::function<void(double)>;

}  // namespace specula
