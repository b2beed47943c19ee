#pragma once

#include <string_view>

namespace specula {

/// The instruction sets that the files in simd/ folders are compiled for. The baseline is SSE4.2 on x86-64.
///
/// A kernel's entry point is declared as `template <Isa> void work(...)`, defined in its simd/ file as
/// `template <> void work<kIsa>(...)`, and called as `SPECULA_DISPATCH(work)(...)`.
enum class Isa { baseline, avx2 };

/// The best set that this processor has, or the baseline when the environment says SPECULA_ISA=baseline.
Isa active_isa();

std::string_view name_of(Isa isa);

}  // namespace specula

#ifdef SPECULA_HAS_AVX2
#define SPECULA_DISPATCH(kernel) \
  (::specula::active_isa() == ::specula::Isa::avx2 ? SPECULA_FOR_ISA(kernel, avx2) : SPECULA_FOR_ISA(kernel, baseline))
#else
#define SPECULA_DISPATCH(kernel) SPECULA_FOR_ISA(kernel, baseline)
#endif
#define SPECULA_FOR_ISA(kernel, isa) (&kernel<::specula::Isa::isa>)  // NOLINT(bugprone-macro-parentheses)
