#pragma once

#include <array>

#include "render/simd/radiance.h"
#include "render/simd/tile.h"

namespace specula::SPECULA_ISA {

/// One number for each of a tile's pixels, row by row, with a spare row above and below for reading neighbours.
template <class T>
class Raster {
 public:
  static int index_of(glm::ivec2 pixel) { return pixel.y * kTileSide + pixel.x; }

  T& operator[](int index) { return values_[kSpare + index]; }
  Lanes<T> row(int index) const { return Lanes<T>::load(&values_[kSpare + index]); }

  /// The block whose top-left pixel has this index.
  HWY_INLINE Lanes<T> block(int index) const {
    return load_pieces<kBlockWidth>(Tag(), [&](int row) { return &values_[kSpare + index + row * kTileSide]; });
  }
  HWY_INLINE void set_block(int index, Lanes<T> lanes) {
    store_pieces<kBlockWidth>(lanes.raw, Tag(), [&](int row) { return &values_[kSpare + index + row * kTileSide]; });
  }

 private:
  using Tag = typename Lanes<T>::Tag;
  static constexpr int kSpare = kTileSide + 16;
  alignas(64) std::array<T, kTileSide * kTileSide + 2 * kSpare> values_{};
};

/// A tile's shaded pixels.
struct Canvas {
  /// Red, green, blue and the share that is clear.
  std::array<Raster<float>, 4> light;
  /// The detail and the part of each pixel's first sample.
  Raster<float> detail;
  Raster<std::int32_t> part;

  void tint(const glm::vec3& color) {
    for (int channel = 0; channel < 3; ++channel) {
      for (int index = 0; index < kTileSide * kTileSide; ++index) light[channel][index] *= color[channel];
    }
  }
};

struct Path;

/// Shades a tile's samples, which are those of the path's view.
void shade_tile(const Pass& pass, const Path& path, const Tile& tile, Canvas& canvas);

/// Writes a canvas to the part of the film that its tile keeps.
void develop(const Tile& tile, const Canvas& canvas, Film& film);
/// The same for a tile that is all one colour.
void develop(const Tile& tile, const Radiance& light, Film& film);
/// The same for a tile that is already in the colour buffer.
void develop(const Tile& tile, const ColorBuffer& buffer, Film& film);

}  // namespace specula::SPECULA_ISA
