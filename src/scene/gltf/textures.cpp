#include "scene/gltf/textures.h"

#include <fmt/core.h>

#include "base/side_by_side.h"
#include "image/codecs.h"
#include "scene/gltf/uri.h"

namespace specula::gltf {
namespace {

Wrap wrap_of(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::clamp;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
}

ImageTexture sampling_of(const Document& document, const tinygltf::Texture& texture) {
  if (texture.sampler == -1) return {};
  const tinygltf::Sampler& sampler = document.at(document.model().samplers, texture.sampler, "sampler");
  return {.wrap = {wrap_of(sampler.wrapS), wrap_of(sampler.wrapT)},
          .filter = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST ? Filter::nearest : Filter::linear};
}

}  // namespace

std::optional<int> Textures::use(int texture) {
  if (!options_.needs_materials) return std::nullopt;
  const auto [entry, is_new] = places_.try_emplace(texture);
  if (const std::optional<Source> source = is_new ? source_of(texture) : std::nullopt) {
    entry->second = static_cast<int>(textures_.size());
    users_[*source].push_back(*entry->second);
    textures_.push_back(
        {fmt::format("texture_{}", texture), sampling_of(document_, document_.model().textures[texture])});
  }
  return entry->second;
}

std::optional<Textures::Source> Textures::source_of(int texture) {
  const int image = document_.at(document_.model().textures, texture, "texture").source;
  if (image == -1) {
    document_.warn(fmt::format("texture {} has no PNG or JPEG picture, and is left out", texture));
    return std::nullopt;
  }
  const std::string& uri = document_.at(document_.images(), image, "image").uri;
  if (is_embedded(uri)) return image;
  if (uri.empty())
    return first_image_at_.emplace(document_.view(document_.images()[image].view).data(), image).first->second;
  if (const std::optional<std::filesystem::path> file = find_file(uri, references_, document_.where())) return *file;
  document_.warn(fmt::format("the texture '{}' is missing, and is left out", uri));
  return std::nullopt;
}

Picture Textures::embedded_picture(int index) const {
  const ImageSource& image = document_.images()[index];
  const Location where{fmt::format("{}: image {}", document_.where().file, index)};
  if (image.uri.empty()) return decode_picture(document_.view(image.view), where);
  return decode_picture(embedded_bytes(image.uri, where), where);
}

std::vector<Texture> Textures::decode(LoadLog& log) const {
  std::vector<Texture> textures = textures_;
  const std::vector<std::pair<Source, std::vector<int>>> jobs(users_.begin(), users_.end());

  side_by_side(jobs.size(), [&](std::size_t job) {
    const Source& source = jobs[job].first;
    const auto* file = std::get_if<std::filesystem::path>(&source);
    const auto picture = file != nullptr ? options_.pictures->read(*file, log)
                                         : std::make_shared<const Picture>(embedded_picture(std::get<int>(source)));
    for (const int user : jobs[job].second) std::get<ImageTexture>(textures[user].source).picture = picture;
  });
  return textures;
}

}  // namespace specula::gltf
