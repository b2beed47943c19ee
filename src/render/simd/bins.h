#pragma once

#include <tbb/enumerable_thread_specific.h>

#include <cstdint>
#include <glm/gtc/type_precision.hpp>
#include <vector>

#include "render/simd/tile.h"

namespace specula::SPECULA_ISA {

/// Some of a cluster's triangles that may touch a tile.
struct BinEntry {
  std::uint64_t triangles;  ///< Bit i is the triangle `first + i`.
  std::uint32_t first;
  std::int32_t part;
  float nearness;                       ///< None of them is nearer.
  glm::u8vec2 first_pixel, last_pixel;  ///< In the tile.
};

/// A pass's triangles, sorted into the tiles that they may touch.
class Bins {
 public:
  Bins(const Pass& pass, const TileRange& tiles);

  bool is_empty(glm::ivec2 tile) const;
  /// A tile's entries, nearest first, in an order that does not depend on the threads that made them.
  void collect(glm::ivec2 tile, std::vector<BinEntry>& entries) const;
  const glm::mat4& pixel_from_mesh(const Part& part) const { return pixel_from_mesh_[part.instance]; }

 private:
  TileRange tiles_;
  Buffer<glm::mat4> pixel_from_mesh_;
  tbb::enumerable_thread_specific<std::vector<std::vector<BinEntry>>> by_thread_;
};

/// Fills the tile by rasterising its entries.
void rasterise(const Pass& pass, const Bins& bins, std::span<const BinEntry> entries, Tile& tile);

}  // namespace specula::SPECULA_ISA
