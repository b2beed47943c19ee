#include "scene/vertex_fans.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <bit>

namespace specula {
namespace {

constexpr std::uint32_t kNone = ~std::uint32_t{0};

template <class Job>
void for_each_index(std::size_t count, const Job& job) {
  using Range = tbb::blocked_range<std::uint32_t>;
  tbb::parallel_for(Range(0, count, 4096), [&](const Range& range) {
    for (std::uint32_t index = range.begin(); index < range.end(); ++index) job(index);
  });
}

Buffer<std::uint32_t> filled_with_none(std::size_t count) {
  Buffer<std::uint32_t> values(count);
  for_each_index(count, [&](std::uint32_t index) { values[index] = kNone; });
  return values;
}

std::uint32_t hash_of(const glm::vec3& position) {
  std::uint64_t hash = 0;
  for (int axis = 0; axis < 3; ++axis) {
    // Adding zero turns -0 into +0.
    hash = (std::rotl(hash, 29) ^ std::bit_cast<std::uint32_t>(position[axis] + 0.0F)) * 0x9E3779B97F4A7C15;
  }
  return hash >> 32U;
}

/// Leaves in `table` the lowest vertex with this one's position, and gives its place there.
std::uint32_t enter(std::uint32_t vertex, const Buffer<glm::vec3>& positions, Buffer<std::uint32_t>& table) {
  for (std::uint32_t place = hash_of(positions[vertex]);; ++place) {
    place &= table.size() - 1;
    const std::atomic_ref<std::uint32_t> entry(table[place]);
    std::uint32_t held = entry.load(std::memory_order_relaxed);
    while (held == kNone || positions[held] == positions[vertex]) {
      if (held < vertex || entry.compare_exchange_weak(held, vertex, std::memory_order_relaxed)) return place;
    }
  }
}

/// For each vertex, the first that has its position.
Buffer<std::uint32_t> weld(const Buffer<glm::vec3>& positions) {
  Buffer<std::uint32_t> table = filled_with_none(std::bit_ceil(positions.size() * 3 / 2 + 1));
  Buffer<std::uint32_t> firsts(positions.size());
  for_each_index(firsts.size(), [&](std::uint32_t vertex) { firsts[vertex] = enter(vertex, positions, table); });
  for_each_index(firsts.size(), [&](std::uint32_t vertex) { firsts[vertex] = table[firsts[vertex]]; });
  return firsts;
}

}  // namespace

VertexFans::VertexFans(const Mesh& mesh)
    : first_(filled_with_none(mesh.positions.size())), next_(mesh.triangles.size() * 3) {
  const Buffer<std::uint32_t> welded = weld(mesh.positions);
  for_each_index(mesh.triangles.size(), [&](std::uint32_t triangle) {
    for (int k = 0; k < 3; ++k) {
      const std::uint32_t corner = 3 * triangle + k;
      const std::atomic_ref<std::uint32_t> first(first_[welded[mesh.triangles[triangle][k]]]);
      next_[corner] = first.exchange(corner, std::memory_order_relaxed);
    }
  });
}

void VertexFans::gather(std::uint32_t vertex, std::vector<std::uint32_t>& corners) const {
  corners.clear();
  for (std::uint32_t corner = first_[vertex]; corner != kNone; corner = next_[corner]) corners.push_back(corner);
  // A list that one thread made is in falling order.
  std::ranges::reverse(corners);
  std::ranges::sort(corners);
}

}  // namespace specula
