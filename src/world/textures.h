#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "image/color.h"
#include "scene/scene.h"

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
};

/// One picture may be filtered differently for each of these.
enum class TextureUse { color, data, normal };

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

/// Calls `visit(map, use)` for each map that a material has.
template <class Visit>
void for_each_map(const Material& material, Visit visit) {
  const auto maps = [&](TextureUse use, const auto&... each) { ((each ? visit(*each, use) : void()), ...); };
  maps(TextureUse::color, material.color.map, material.emission.map);
  maps(TextureUse::data, material.alpha.map);
  maps(TextureUse::normal, material.normal_map);
  std::visit(
      [&](const auto& type) {
        if constexpr (requires { type.share; }) maps(TextureUse::data, type.share.amount.map);
      },
      material.type);
  if (const auto* pbr = std::get_if<Pbr>(&material.type)) {
    maps(TextureUse::color, pbr->specular_color.map);
    maps(TextureUse::data, pbr->metallic.map, pbr->roughness.map, pbr->occlusion.map, pbr->specular.map,
         pbr->transmission.map, pbr->thickness.map, pbr->clearcoat.map, pbr->clearcoat_roughness.map);
    maps(TextureUse::normal, pbr->clearcoat_normal_map);
  }
}

}  // namespace specula
