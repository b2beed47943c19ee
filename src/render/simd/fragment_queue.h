#pragma once

#include "render/simd/canvas.h"
#include "render/simd/shade.h"

namespace specula::SPECULA_ISA {

/// For each pixel of a block, some of its samples that are to be shaded as one.
struct Fragments {
  Samples samples;  ///< The first one's part and triangle, and the mean nearness.
  Vec2 position;    ///< Their mean, from the block's top-left corner.
  Float share;      ///< Of the pixel.
};

/// Shades fragments in full packets of one part each, and adds them to a canvas.
class FragmentQueue {
 public:
  /// `footprint` is the width in pixels that each fragment's textures are filtered over.
  FragmentQueue(const Pass& pass, const Path& path, const Tile& tile, Canvas& canvas, float footprint);

  /// The `first` fragments of a block cover all its lanes. They replace its light, and set its detail and parts.
  void add(glm::ivec2 block, const Fragments& fragments, Mask lanes, bool first);
  /// Shades the packets that are not yet full.
  void flush();

 private:
  struct Packet {
    int part = kNoPart, count = 0;
    PerLane<float> x{}, y{}, nearness{}, share{};
    PerLane<std::int32_t> triangle{}, pixel{};
    PerLane<bool> first{};
  };

  Radiance shade(int part, Int triangle, Float nearness, const Vec2& position, Mask lanes) const;
  void shade_in_place(glm::ivec2 block, const Fragments& fragments, int part, bool first);
  void shade(Packet& packet);

  const Pass& pass_;
  Canvas& canvas_;
  RaySource source_;
  std::array<FacetMemory, 3> memories_;
  Path path_;
  std::optional<Radiance> plain_background_;
  glm::vec2 origin_;  ///< Less the nudge, which is for coverage alone.
  float footprint_;
  /// A part waits in the one that its index leads to.
  std::array<Packet, 32> packets_;
};

}  // namespace specula::SPECULA_ISA
