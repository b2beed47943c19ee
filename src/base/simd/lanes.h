// Numbers that hold one value per SIMD lane and read like scalars. Only files in simd/ folders include this. They put
// their code in `namespace specula::SPECULA_ISA`, so that each instruction set has a copy of its own.
#pragma once

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "base/isa.h"

namespace specula {

constexpr Isa kIsa = Isa::SPECULA_ISA;

namespace SPECULA_ISA {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int kLanes = 4 << static_cast<int>(kIsa);
using FloatTag = hn::FixedTag<float, kLanes>;
using IntTag = hn::FixedTag<std::int32_t, kLanes>;

template <class T>
using PerLane = std::array<T, kLanes>;

struct Mask {
  hn::Mask<FloatTag> raw;

  static Mask first(int count) { return {hn::FirstN(FloatTag(), count)}; }
  static Mask everywhere() { return first(kLanes); }
  static Mask nowhere() { return first(0); }
  static Mask from_bits(unsigned bits) {
    const std::array<std::uint8_t, 8> bytes{static_cast<std::uint8_t>(bits), static_cast<std::uint8_t>(bits >> 8U)};
    return {hn::LoadMaskBits(FloatTag(), bytes.data())};
  }
  /// Lane 0 is the lowest bit.
  unsigned bits() const {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(FloatTag(), raw, bytes.data());
    auto word = static_cast<std::uint16_t>(bytes[0] | bytes[1] << 8U);
    // GCC 12 may spill an AVX-512 mask as 16 bits and read it back as more. This has it widened in a register.
    if constexpr (kIsa == Isa::avx512) asm("" : "+r"(word));
    return word;
  }
};

inline Mask operator&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
inline Mask operator|(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
inline Mask operator^(Mask a, Mask b) { return {hn::Xor(a.raw, b.raw)}; }
inline Mask operator~(Mask a) { return {hn::Not(a.raw)}; }
inline Mask& operator&=(Mask& a, Mask b) { return a = a & b; }
inline Mask& operator|=(Mask& a, Mask b) { return a = a | b; }
inline bool any(Mask mask) { return !hn::AllFalse(FloatTag(), mask.raw); }
inline bool all(Mask mask) { return hn::AllTrue(FloatTag(), mask.raw); }
inline int first_lane(Mask mask) { return std::countr_zero(mask.bits()); }

template <class Visit>
void for_each_lane(Mask mask, Visit visit) {
  for (unsigned bits = mask.bits(); bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

/// Float and Int. A scalar converts to one by filling every lane. Loads and stores need no alignment.
template <class T>
struct Lanes {
  using Tag = hn::FixedTag<T, kLanes>;
  hn::Vec<Tag> raw;

  Lanes() = default;
  Lanes(T value) : raw(hn::Set(Tag(), value)) {}
  Lanes(hn::Vec<Tag> lanes) : raw(lanes) {}

  static Lanes load(const T* values) { return hn::LoadU(Tag(), values); }
  /// 0, 1, 2, ...
  static Lanes iota() { return hn::Iota(Tag(), 0); }
  /// Lane i holds `value_of(i)`.
  template <class Function>
  static Lanes generate(Function value_of) {
    PerLane<T> values;
    for (int lane = 0; lane < kLanes; ++lane) values[lane] = value_of(lane);
    return load(values.data());
  }

  void store(T* values) const { hn::StoreU(raw, Tag(), values); }
  PerLane<T> values() const {
    PerLane<T> result;
    store(result.data());
    return result;
  }
  T operator[](int lane) const { return values()[lane]; }

  friend Lanes operator+(Lanes a, Lanes b) { return hn::Add(a.raw, b.raw); }
  friend Lanes operator-(Lanes a, Lanes b) { return hn::Sub(a.raw, b.raw); }
  friend Lanes operator*(Lanes a, Lanes b) { return hn::Mul(a.raw, b.raw); }
  friend Lanes operator-(Lanes a) { return hn::Neg(a.raw); }
  friend Lanes& operator+=(Lanes& a, Lanes b) { return a = a + b; }
  friend Lanes& operator-=(Lanes& a, Lanes b) { return a = a - b; }
  friend Lanes& operator*=(Lanes& a, Lanes b) { return a = a * b; }
  friend Mask operator<(Lanes a, Lanes b) { return {hn::RebindMask(FloatTag(), hn::Lt(a.raw, b.raw))}; }
  friend Mask operator>(Lanes a, Lanes b) { return b < a; }
  friend Mask operator==(Lanes a, Lanes b) { return {hn::RebindMask(FloatTag(), hn::Eq(a.raw, b.raw))}; }
  friend Mask operator!=(Lanes a, Lanes b) { return ~(a == b); }

  friend Lanes select(Mask mask, Lanes yes, Lanes no) {
    return hn::IfThenElse(hn::RebindMask(Tag(), mask.raw), yes.raw, no.raw);
  }
  friend Lanes min(Lanes a, Lanes b) { return hn::Min(a.raw, b.raw); }
  friend Lanes max(Lanes a, Lanes b) { return hn::Max(a.raw, b.raw); }
  friend Lanes abs(Lanes a) { return hn::Abs(a.raw); }
  /// NaN becomes `low`, so the result is safe to index with.
  friend Lanes clamp(Lanes a, Lanes low, Lanes high) { return min(select(a > low, a, low), high); }
  friend T sum_of_lanes(Lanes a) { return hn::GetLane(hn::SumOfLanes(Tag(), a.raw)); }
  friend T min_of_lanes(Lanes a) { return hn::GetLane(hn::MinOfLanes(Tag(), a.raw)); }
  friend T max_of_lanes(Lanes a) { return hn::GetLane(hn::MaxOfLanes(Tag(), a.raw)); }
};

using Float = Lanes<float>;
using Int = Lanes<std::int32_t>;

inline Float operator/(Float a, Float b) { return hn::Div(a.raw, b.raw); }
inline Mask operator<=(Float a, Float b) { return {hn::Le(a.raw, b.raw)}; }
inline Mask operator>=(Float a, Float b) { return b <= a; }
/// a * b + c
inline Float mul_add(Float a, Float b, Float c) { return hn::MulAdd(a.raw, b.raw, c.raw); }
inline Float sqrt(Float a) { return hn::Sqrt(a.raw); }
inline Float floor(Float a) { return hn::Floor(a.raw); }
inline Float ceil(Float a) { return hn::Ceil(a.raw); }
inline Float copy_sign(Float size, Float sign) { return hn::CopySign(size.raw, sign.raw); }
inline Float saturate(Float a) { return clamp(a, 0.F, 1.F); }
inline Float square(Float a) { return a * a; }
inline Float mix(Float a, Float b, Float k) { return mul_add(b - a, k, a); }

inline Int operator&(Int a, Int b) { return hn::And(a.raw, b.raw); }
inline Int operator|(Int a, Int b) { return hn::Or(a.raw, b.raw); }
inline Int operator<<(Int a, int bits) { return hn::ShiftLeftSame(a.raw, bits); }
inline Int operator<<(Int a, Int bits) { return hn::Shl(a.raw, bits.raw); }
inline Int operator>>(Int a, int bits) { return hn::ShiftRightSame(a.raw, bits); }

inline Float to_float(Int a) { return hn::ConvertTo(FloatTag(), a.raw); }
/// Rounds towards zero.
inline Int to_int(Float a) { return hn::ConvertTo(IntTag(), a.raw); }
inline Int bits_of(Float a) { return hn::BitCast(IntTag(), a.raw); }
inline Float float_from_bits(Int a) { return hn::BitCast(FloatTag(), a.raw); }

/// `values[index]` in each lane, by plain loads, which beat the gather instructions on AMD processors.
template <class T>
Lanes<T> gather(const T* values, Int index) {
  const PerLane<std::int32_t> at = index.values();
  return Lanes<T>::generate([&](int lane) { return values[at[lane]]; });
}

/// A vector in pieces of `Size` lanes, piece i from `address_of(i)`.
template <int Size, class Tag, class Address>
HWY_INLINE hn::Vec<Tag> load_pieces(Tag tag, Address address_of, int first = 0) {
  if constexpr (hn::MaxLanes(Tag()) == Size) {
    return hn::LoadU(tag, address_of(first));
  } else {
    constexpr hn::Half<Tag> kHalf;
    return hn::Combine(tag, load_pieces<Size>(kHalf, address_of, first + hn::MaxLanes(kHalf) / Size),
                       load_pieces<Size>(kHalf, address_of, first));
  }
}

/// The reverse of load_pieces.
template <int Size, class Tag, class Address>
HWY_INLINE void store_pieces(hn::Vec<Tag> lanes, Tag tag, Address address_of, int first = 0) {
  if constexpr (hn::MaxLanes(Tag()) == Size) {
    hn::StoreU(lanes, tag, address_of(first));
  } else {
    constexpr hn::Half<Tag> kHalf;
    store_pieces<Size>(hn::LowerHalf(kHalf, lanes), kHalf, address_of, first);
    store_pieces<Size>(hn::UpperHalf(kHalf, lanes), kHalf, address_of, first + hn::MaxLanes(kHalf) / Size);
  }
}

/// Calls `visit(key, lanes)` once for each different key among the active lanes.
template <class Visit>
void for_each_distinct(Int keys, Mask active, Visit visit) {
  while (any(active)) {
    const std::int32_t key = keys[first_lane(active)];
    const Mask group = active & (keys == key);
    visit(key, group);
    active &= ~group;
  }
}

}  // namespace SPECULA_ISA
}  // namespace specula
