#include "base/isa.h"

#include <algorithm>
#include <cstdlib>

#include "base/error.h"

namespace specula {
namespace {

Isa widest_supported() {
#ifdef SPECULA_HAS_AVX
  if (!__builtin_cpu_supports("sse4.2")) throw Error("this processor lacks SSE4.2, which Specula needs");
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2")) {
    // Those without VBMI2, before Ice Lake and Zen 4, lower their clock for 512-bit work.
    return __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vl") &&
                   __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw")
               ? Isa::avx512
               : Isa::avx2;
  }
#endif
  return Isa::baseline;
}

Isa widest_allowed() {
  const char* wanted = std::getenv("SPECULA_ISA");
  const auto* name = wanted != nullptr ? std::ranges::find(kIsaNames, wanted) : kIsaNames.end();
  return name == kIsaNames.end() ? Isa::avx512 : static_cast<Isa>(name - kIsaNames.begin());
}

}  // namespace

Isa active_isa() {
  static const Isa isa = std::min(widest_supported(), widest_allowed());
  return isa;
}

}  // namespace specula
