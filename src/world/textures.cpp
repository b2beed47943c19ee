#include "world/textures.h"

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/overloaded.h"
#include "image/mips.h"
#include "world/height_field.h"
#include "world/made_textures.h"

namespace specula {
namespace {

constexpr int kCheckerSide = 512;

std::shared_ptr<const Picture> shared(Picture picture) { return std::make_shared<const Picture>(std::move(picture)); }

MipChain chain_for(TextureUse use, std::shared_ptr<const Picture> picture, const std::array<Wrap, 2>& wrap) {
  if (use == TextureUse::normal && is_grey(*picture)) picture = shared(normals_of_heights(*picture, wrap));
  MipChain chain = make_mips(std::move(picture), use == TextureUse::color ? Content::color : Content::data);
  chain.wrap = wrap;
  return chain;
}

MipChain chain_for(TextureUse use, const Texture& texture, const Sky& sky) {
  const std::array<Wrap, 2> repeating{Wrap::repeat, Wrap::repeat};
  if (const auto* image = std::get_if<ImageTexture>(&texture.source)) {
    MipChain chain = chain_for(use, image->picture, image->wrap);
    chain.crisp = image->filter == Filter::nearest;
    return chain;
  }
  const auto* checker = std::get_if<CheckerTexture>(&texture.source);
  if (checker == nullptr || use == TextureUse::normal) return chain_for(use, picture_of(texture, sky), repeating);
  // Four crisp texels that repeat stay sharp however close the eye comes.
  MipChain chain = chain_for(use, shared(make_checker({checker->colors, 2}, 1)), repeating);
  chain.crisp = true;
  chain.repeats = static_cast<float>(checker->count) / 2;
  return chain;
}

}  // namespace

MipChain make_mips(std::shared_ptr<const Picture> picture, Content content) {
  const auto* image = std::get_if<Image>(picture.get());
  if (std::holds_alternative<DeepBitmap>(*picture) || (image != nullptr && image->channels < 3)) {
    picture = shared(to_linear(*picture, content));
  }
  MipChain chain{.levels = {std::move(picture)}, .content = content, .wrap = {Wrap::clamp, Wrap::clamp}};
  const auto is_one_texel = [](const auto& pixels) { return pixels.width == 1 && pixels.height == 1; };
  while (!std::visit(is_one_texel, *chain.levels.back())) {
    chain.levels.push_back(shared(half_size(*chain.levels.back(), content)));
  }
  return chain;
}

std::shared_ptr<const Picture> picture_of(const Texture& texture, const Sky& sky) {
  const glm::vec3 sky_color = sky.color * sky.intensity;
  return std::visit(Overloaded{
                        [](const ImageTexture& image) { return image.picture; },
                        [](const CheckerTexture& checker) {
                          return shared(make_checker(checker, (kCheckerSide - 1) / checker.count + 1));
                        },
                        [](const CirclesTexture& circles) { return shared(make_circles(circles)); },
                        [](const NoiseTexture& noise) { return shared(make_noise(noise)); },
                        [&](const CameraTexture&) {
                          return shared(make_checker({{sky_color, sky_color}, 1}, 1));
                        },
                    },
                    texture.source);
}

TextureSet::TextureSet(const Scene& scene, std::span<const Material* const> materials)
    : chains_(scene.textures.size()) {
  // Textures that differ only in name share their mips.
  using Key = std::tuple<const void*, TextureUse, std::array<Wrap, 2>, Filter>;
  struct Needs {
    std::set<int> textures, tested_channels;
  };
  std::map<Key, Needs> alike;
  const auto needs_of = [&](const Map& map, TextureUse use) -> Needs& {
    const Texture& texture = scene.textures[map.texture];
    const auto* image = std::get_if<ImageTexture>(&texture.source);
    return alike[image ? Key{image->picture.get(), use, image->wrap, image->filter} : Key{&texture, use, {}, {}}];
  };
  for (const Material* material : materials) {
    for_each_map(*material, [&](const Map& map, TextureUse use) { needs_of(map, use).textures.insert(map.texture); });
    if (material->alpha_mode != AlphaMode::mask) continue;
    for_each_alpha_map(*material, [&](const Map& map, TextureUse use, int channel) {
      needs_of(map, use).tested_channels.insert(channel);
    });
  }
  tbb::parallel_for_each(alike, [&](const auto& group) {
    const auto& [key, needs] = group;
    const TextureUse use = std::get<TextureUse>(key);
    MipChain chain = chain_for(use, scene.textures[*needs.textures.begin()], scene.sky);
    for (const int channel : needs.tested_channels)
      chain.ranges[channel] = std::make_shared<ChannelRanges>(*chain.levels[0], channel);
    for (const int texture : needs.textures) chains_[texture][static_cast<int>(use)] = chain;
  });
}

bool TextureSet::is_used(int texture) const {
  return std::ranges::any_of(chains_[texture], [](const MipChain& chain) { return !chain.levels.empty(); });
}

void TextureSet::replace(int texture, const std::shared_ptr<const Picture>& picture) {
  for (const TextureUse use : {TextureUse::color, TextureUse::data, TextureUse::normal}) {
    MipChain& chain = chains_[texture][static_cast<int>(use)];
    if (!chain.levels.empty()) chain = chain_for(use, picture, {Wrap::clamp, Wrap::clamp});
  }
}

}  // namespace specula
