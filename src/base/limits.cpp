#include "base/limits.h"

#include <fmt/core.h>

#include <algorithm>

namespace specula {

void Limit::enforce(std::uint64_t amount, const Location& where) const {
  if (amount > most) throw Error(where, fmt::format("{} is past the limit of {} {}", amount, most, what));
}

void limits::enforce_picture(std::uint64_t width, std::uint64_t height, const Location& where) {
  kPictureSide.enforce(std::max(width, height), where);
  kPicturePixels.enforce(width * height, where);
}

}  // namespace specula
