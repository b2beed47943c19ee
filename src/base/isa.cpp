#include "base/isa.h"

#include <cstdlib>

#include "base/error.h"

namespace specula {
namespace {

Isa detect_isa() {
#ifdef SPECULA_HAS_AVX2
  if (!__builtin_cpu_supports("sse4.2")) throw Error("this processor lacks SSE4.2, which Specula needs");
  const char* wanted = std::getenv("SPECULA_ISA");
  if (wanted != nullptr && wanted == name_of(Isa::baseline)) return Isa::baseline;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2")) {
    return Isa::avx2;
  }
#endif
  return Isa::baseline;
}

}  // namespace

Isa active_isa() {
  static const Isa isa = detect_isa();
  return isa;
}

std::string_view name_of(Isa isa) { return isa == Isa::avx2 ? "avx2" : "baseline"; }

}  // namespace specula
