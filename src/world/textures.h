#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "image/color.h"
#include "scene/material_maps.h"
#include "scene/scene.h"
#include "world/channel_ranges.h"

namespace specula {

/// A texture ready to filter. Copies share their pictures.
struct MipChain {
  /// Bitmaps, or Images of at least three channels, halving down to one texel.
  std::vector<std::shared_ptr<const Picture>> levels;
  Content content = Content::color;
  std::array<Wrap, 2> wrap{Wrap::repeat, Wrap::repeat};
  /// Texels are squares with sharp edges, however large they appear.
  bool crisp = false;
  /// How many times the picture repeats across the unit square.
  float repeats = 1;
  /// For each channel that a cut-out tests.
  std::array<std::shared_ptr<const ChannelRanges>, 4> ranges;
};

/// The scene's textures, in the forms that its materials use.
class TextureSet {
 public:
  TextureSet() = default;
  /// A camera texture shows the sky's colour until it is replaced.
  TextureSet(const Scene& scene, std::span<const Material* const> materials);

  const MipChain& get(const Map& map, TextureUse use) const { return chains_[map.texture][static_cast<int>(use)]; }
  bool is_used(int texture) const;
  void replace(int texture, const std::shared_ptr<const Picture>& picture);

 private:
  std::vector<std::array<MipChain, 3>> chains_;
};

/// A picture with its mips. Its edges clamp.
MipChain make_mips(std::shared_ptr<const Picture> picture, Content content);

/// All of a texture's unit square. For a camera texture it is one texel of the sky's colour.
std::shared_ptr<const Picture> picture_of(const Texture& texture, const Sky& sky);

}  // namespace specula
