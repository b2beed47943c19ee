#pragma once

#include <atomic>
#include <functional>

#include "render/pass.h"

namespace specula {

/// A tile is drawn one pixel wider all round than it is kept, so that each kept pixel can be compared with all of its
/// neighbours. Tiles are anchored to the whole picture, so a region has the same pixels as the whole.
constexpr int kTileSide = 64;
constexpr int kTileStride = kTileSide - 2;

/// The tiles from `first` to `last`, both included.
struct TileRange {
  glm::ivec2 first{0}, last{-1};

  static TileRange covering(const Region& region) {
    return {region.corner / kTileStride, (region.corner + region.size - 1) / kTileStride};
  }

  TileRange within(const TileRange& other) const {
    const glm::ivec2 from = glm::max(first, other.first);
    return {from, glm::max(glm::min(last, other.last), from - 1)};
  }
  bool contains(glm::ivec2 tile) const { return within({tile, tile}).count() == 1; }
  int columns() const { return last.x - first.x + 1; }
  int count() const { return columns() * (last.y - first.y + 1); }
  glm::ivec2 at(int index) const { return first + glm::ivec2(index % columns(), index / columns()); }
  int index_of(glm::ivec2 tile) const { return (tile.y - first.y) * columns() + tile.x - first.x; }
};

/// The top-left pixel that a tile draws.
inline glm::ivec2 tile_origin(glm::ivec2 tile) { return tile * kTileStride - 1; }

/// Where a pass's pixels go.
struct Film {
  Region region;
  /// A Bitmap takes `display`. An Image takes light with straight alpha, unless it is a ColorBuffer's.
  Picture picture;
  Display display;
  bool is_color_buffer = false;
  std::atomic<bool> clipped = false;
};

/// Draws the film's region. Tiles that `reads_glass` says no to are copied from `pass.behind_glass`, if there is one.
template <Isa>
void draw_tiles(const Pass& pass, Film& film, const std::function<bool(glm::ivec2 tile)>& reads_glass,
                const Progress& progress);

}  // namespace specula
