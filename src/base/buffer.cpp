#include "base/buffer.h"

#include <sys/mman.h>

#include <memory>

namespace specula {

void* allocate_bulk(std::size_t bytes) {
  constexpr std::size_t kHugePage = std::size_t{2} << 20U;
  void* const block = ::operator new(bytes);
  void* first = block;
  // It is only advice, so a refusal changes nothing.
  if (std::align(kHugePage, kHugePage, first, bytes) != nullptr)
    madvise(first, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
  return block;
}

}  // namespace specula
