#pragma once

#include <array>
#include <string_view>

namespace specula {

/// The instruction sets that the files in simd/ folders are compiled for. The baseline is SSE4.2 on x86-64.
///
/// A kernel's entry point is declared as `template <Isa> void work(...)`, defined in its simd/ file as
/// `template <> void work<kIsa>(...)`, and called as `SPECULA_DISPATCH(work)(...)`.
enum class Isa { baseline, avx2, avx512 };
constexpr std::array<std::string_view, 3> kIsaNames{"baseline", "avx2", "avx512"};

/// The widest set that this processor has, but none wider than SPECULA_ISA in the environment names.
Isa active_isa();

}  // namespace specula

#define SPECULA_DISPATCH(kernel) SPECULA_DISPATCH_TO(kernel, ::specula::active_isa())
#ifdef SPECULA_HAS_AVX
#define SPECULA_DISPATCH_TO(kernel, isa)                                        \
  (std::array{SPECULA_FOR_ISA(kernel, baseline), SPECULA_FOR_ISA(kernel, avx2), \
              SPECULA_FOR_ISA(kernel, avx512)}[static_cast<int>(isa)])
#else
#define SPECULA_DISPATCH_TO(kernel, isa) (static_cast<void>(isa), SPECULA_FOR_ISA(kernel, baseline))
#endif
#define SPECULA_FOR_ISA(kernel, isa) (&kernel<::specula::Isa::isa>)  // NOLINT(bugprone-macro-parentheses)
