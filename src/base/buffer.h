#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>
#include <vector>

namespace specula {

/// As `operator new`, but large blocks ask for huge pages, which saves nearly all of their page faults.
void* allocate_bulk(std::size_t bytes);

/// Leaves new elements unwritten, so that the threads that fill a buffer are the first to touch its pages.
template <class T>
struct BufferAllocator {
  using value_type = T;
  /// A whole SIMD register may be read from the last element on.
  static constexpr std::size_t kSlack = 64;

  BufferAllocator() = default;
  template <class U>
  explicit BufferAllocator(const BufferAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_bulk(count * sizeof(T) + kSlack)); }
  void deallocate(T* values, std::size_t /*count*/) { ::operator delete(values); }

  template <class U, class... Arguments>
  void construct(U* place, Arguments&&... arguments) {
    if constexpr (sizeof...(Arguments) == 0) {
      ::new (static_cast<void*>(place)) U;
    } else {
      ::new (static_cast<void*>(place)) U(std::forward<Arguments>(arguments)...);
    }
  }

  bool operator==(const BufferAllocator&) const = default;
};

/// A vector for bulk data: `Buffer<float>(n)` and `resize(n)` do not clear it.
template <class T>
using Buffer = std::vector<T, BufferAllocator<T>>;

using Bytes = Buffer<std::uint8_t>;

}  // namespace specula
