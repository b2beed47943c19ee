// A tile's samples: what visibility writes and shading reads.
#pragma once

#include <cstddef>
#include <limits>
#include <vector>

#include "base/simd/vectors.h"
#include "optics/sample_pattern.h"
#include "render/tiles.h"
#include "world/simd/trace.h"

namespace specula::SPECULA_ISA {

/// The lanes of a vector stand for a block of pixels, row by row.
constexpr int kBlockWidth = 4, kBlockHeight = kLanes / kBlockWidth;
constexpr int kBlocksAcross = kTileSide / kBlockWidth, kBlocksDown = kTileSide / kBlockHeight;

/// Each lane's pixel, from its block's top-left one.
inline Int lane_column() { return Int::iota() & (kBlockWidth - 1); }
inline Int lane_row() { return Int::iota() >> 2; }

/// The fill rule. Every sample is moved this far right and down, so one on an edge belongs to the triangle to its
/// right or, on a level edge, below it; and none lies on a corner, where rounding could leave it to no triangle.
constexpr glm::vec2 kNudge{1.F / 1024, 1.F / 4096};

constexpr float kNothingNear = std::numeric_limits<float>::lowest();

/// One sample of each pixel of a block.
struct Samples {
  Int part;
  Int triangle;
  /// One over the depth, or in an orthographic view minus the depth: it is linear across the picture.
  Float nearness;
};

inline Float nearness_from_depth(Float depth, bool parallel) { return parallel ? -depth : 1.F / depth; }
inline Float depth_from_nearness(Float nearness, bool parallel) { return nearness_from_depth(nearness, parallel); }

/// The visibility buffer of one tile.
class Tile {
 public:
  explicit Tile(int samples) : pattern_(sample_pattern(samples)), samples_(kBlocksAcross * kBlocksDown * samples + 1) {
    for (glm::vec2& position : pattern_) {
      // On this grid, a sample's place in the tile is exact in a float however it is added up.
      position = glm::round(position * 1024.F) / 1024.F + kNudge;
      lane_positions_.push_back({to_float(lane_column()) + position.x, to_float(lane_row()) + position.y});
    }
  }

  void move_to(glm::ivec2 tile, glm::ivec2 picture_size) {
    origin_ = tile_origin(tile);
    size_ = glm::min(picture_size + 1 - origin_, kTileSide);
  }

  /// In the picture's pixels.
  glm::ivec2 origin() const { return origin_; }
  /// It stops a pixel past the picture's edge.
  glm::ivec2 size() const { return size_; }
  int sample_count() const { return static_cast<int>(pattern_.size()); }
  const std::vector<glm::vec2>& pattern() const { return pattern_; }
  /// Where a sample lies in each lane, from the block's top-left corner.
  const Vec2& lane_position(int sample) const { return lane_positions_[sample]; }

  /// The samples of the block whose top-left pixel, in the tile, is `corner`.
  Samples* block(glm::ivec2 corner) { return &samples_[block_index(corner) * pattern_.size()]; }
  const Samples* block(glm::ivec2 corner) const { return &samples_[block_index(corner) * pattern_.size()]; }

  /// A number for one sample of each lane's pixel, for keep_if_nearer.
  HWY_INLINE Int place_of(Float x, Float y, int sample) const {
    const auto block_words = static_cast<float>(sample_count() * kWordsInSamples);
    const Float column = mul_add(floor(x * (1.F / kBlockWidth)), block_words - kBlockWidth, x);
    const Float row = mul_add(floor(y * (1.F / kBlockHeight)), block_words * kBlocksAcross - kLanes,
                              y * static_cast<float>(kBlockWidth));
    return to_int(column + (row + static_cast<float>(sample * kWordsInSamples)));
  }

  HWY_INLINE void keep_if_nearer(int place, std::int32_t part, std::int32_t triangle, float nearness) {
    std::byte* const lane = reinterpret_cast<std::byte*>(samples_.data()) + sizeof(float) * place;
    float held = 0;
    std::memcpy(&held, lane + offsetof(Samples, nearness), sizeof held);
    // A loser writes to a spare place, as a branch here could not be predicted.
    std::byte* const target = nearness > held ? lane : reinterpret_cast<std::byte*>(&samples_.back());
    std::memcpy(target + offsetof(Samples, part), &part, sizeof part);
    std::memcpy(target + offsetof(Samples, triangle), &triangle, sizeof triangle);
    std::memcpy(target + offsetof(Samples, nearness), &nearness, sizeof nearness);
  }

  /// Whether every sample sees this part.
  bool is_filled_by(int part) const {
    bool filled = true;
    for_each_block([&](glm::ivec2 corner) {
      const Mask outside = ~((lane_column() < size_.x - corner.x) & (lane_row() < size_.y - corner.y));
      for (int sample = 0; filled && sample < sample_count(); ++sample)
        filled = all(outside | (block(corner)[sample].part == part));
    });
    return filled;
  }

  /// Visits the top-left pixel of each block.
  template <class Visit>
  HWY_INLINE void for_each_block(Visit visit) const {
    for (int y = 0; y < size_.y; y += kBlockHeight) {
      for (int x = 0; x < size_.x; x += kBlockWidth) visit(glm::ivec2(x, y));
    }
  }

 private:
  static constexpr int kWordsInSamples = sizeof(Samples) / sizeof(float);

  static unsigned block_index(glm::uvec2 corner) {
    return corner.y / kBlockHeight * kBlocksAcross + corner.x / kBlockWidth;
  }

  std::vector<glm::vec2> pattern_;
  std::vector<Vec2> lane_positions_;
  std::vector<Samples> samples_;
  glm::ivec2 origin_{0}, size_{0};
};

/// Fills the tile by tracing a packet for each block and sample.
void trace_visibility(const Pass& pass, Tile& tile);

}  // namespace specula::SPECULA_ISA
