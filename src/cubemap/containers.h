// The GPU texture files KTX2 and DDS. Uncompressed cubemaps are read, and half-float RGBA ones are written.
#pragma once

#include <cstdint>
#include <span>

#include "cubemap/surroundings.h"

namespace specula {

bool is_ktx2(std::span<const std::uint8_t> bytes);
bool is_dds(std::span<const std::uint8_t> bytes);

/// The first mip level. Anything but a whole, uncompressed cubemap is an Error at `where`.
Cubemap decode_ktx2(std::span<const std::uint8_t> bytes, const Location& where);
Cubemap decode_dds(std::span<const std::uint8_t> bytes, const Location& where);

/// A whole file. The levels' faces are Images, and each level is half the size of the one before it, rounded down.
/// Values past kLargestHalf are written as that.
Bytes encode_ktx2(std::span<const Cubemap> levels);
Bytes encode_dds(std::span<const Cubemap> levels);

}  // namespace specula
