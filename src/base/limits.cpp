#include "base/limits.h"

#include <fmt/core.h>

namespace specula {

void Limit::enforce(std::uint64_t amount, const Location& where) const {
  if (amount > most) throw Error(where, fmt::format("{} is past the limit of {} {}", amount, most, what));
}

}  // namespace specula
