// Short runs of digits, read eight bytes at a time with no branch on their length. Nearly all of a large OBJ file is
// such runs. The text must be readable for eight bytes past its end, as a Buffer is.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "scene/obj/text.h"

namespace specula::obj {

struct Digits {
  std::uint32_t value;
  unsigned count;
};

/// The digits at `at`: the first eight, if there are more.
inline Digits read_digits(const char* at) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t kEach = 0x0101010101010101;
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, at, sizeof bytes);
  bytes ^= '0' * kEach;
  const unsigned count = std::countr_zero((bytes | (bytes + 0x76 * kEach)) & (0x80 * kEach)) / 8;
  if (count == 0) return {0, 0};
  // Shifting drops what follows the digits, and leads them with zeros. Then join them in twos, fours and eights.
  bytes <<= 64 - 8 * count;
  bytes = (bytes * (10 << 8 | 1)) >> 8 & 0x00FF00FF00FF00FF;
  bytes = (bytes * (100 << 16 | 1)) >> 16 & 0x0000FFFF0000FFFF;
  return {static_cast<std::uint32_t>((bytes * (10'000ULL << 32 | 1)) >> 32), count};
}

/// `read_number`, with a short cut for a plain decimal such as -12.345678. Its division is exact, so the two agree.
inline const char* read_decimal(const char* start, const char* end, double& number) {
  static constexpr std::array<std::int64_t, 9> kPowers{1,       10,        100,        1'000,      10'000,
                                                       100'000, 1'000'000, 10'000'000, 100'000'000};
  const int negative = *start == '-' ? 1 : 0;
  const char* at = start + negative;
  std::int64_t whole = 0;
  for (const char* most = at + 7; at < most && *at >= '0' && *at <= '9'; ++at) whole = whole * 10 + (*at - '0');
  if (*at == '.') {
    const Digits fraction = read_digits(at + 1);
    at += 1 + fraction.count;
    if (fraction.count > 0 && ends_word(*at)) {
      const std::int64_t scale = kPowers[fraction.count];
      number = static_cast<double>(whole * scale + fraction.value) / static_cast<double>(scale * (1 - 2 * negative));
      return at;
    }
  }
  return read_number(start, end, number);
}

}  // namespace specula::obj
