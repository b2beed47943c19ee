#pragma once

#include <cstdint>
#include <span>

#include "base/isa.h"

namespace specula {

enum class PngFilter : std::uint8_t { none, sub, up, average, paeth };

/// Undoes the filter of a row of 8-bit pixels. Up to 3 bytes past each of the rows are read, or written in `out`.
template <Isa>
void unfilter_png_row(PngFilter filter, std::span<const std::uint8_t> filtered, const std::uint8_t* above, int channels,
                      std::uint8_t* out);

}  // namespace specula
