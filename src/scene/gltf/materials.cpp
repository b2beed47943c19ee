#include "scene/gltf/materials.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scene/gltf/values.h"
#include "scene/material_maps.h"

namespace specula::gltf {
namespace {

constexpr int kRed = 0, kGreen = 1, kBlue = 2, kAlpha = 3;
/// What stands in for a missing colour texture.

float within(double value, double low, double high) { return static_cast<float>(std::clamp(value, low, high)); }

glm::vec3 color_within(const glm::dvec3& color, double high) { return glm::clamp(color, 0.0, high); }

/// glTF's reference to a texture, from tinygltf's structs or from an extension's JSON.
struct Reference {
  int texture = -1;
  int uv_set = 0;
  const tinygltf::Value& transform;
};

template <class Info>
Reference reference_in(const Info& info) {
  return {info.index, info.texCoord, extension(info.extensions, "KHR_texture_transform")};
}

Reference reference_in(const tinygltf::Value& object, const std::string& key) {
  const tinygltf::Value& info = member(object, key);
  return {index(info, "index"), std::max(index(info, "texCoord"), 0),
          member(member(info, "extensions"), "KHR_texture_transform")};
}

/// KHR_texture_transform works from a picture's top-left, so v is turned over before it and after.
glm::mat3x2 uv_transform(const tinygltf::Value& transform) {
  const auto pair = [&](const char* key, double otherwise) {
    return glm::clamp(vector_or<2>(numbers(transform, key), glm::dvec2(otherwise)), -kLargestFactor, kLargestFactor);
  };
  const glm::dvec2 offset = pair("offset", 0), scale = pair("scale", 1);
  const double angle = number(transform, "rotation", 0), sine = std::sin(angle), cosine = std::cos(angle);
  const glm::dmat3 from_top_left(cosine * scale.x, -sine * scale.x, 0, sine * scale.y, cosine * scale.y, 0, offset.x,
                                 offset.y, 1);
  const glm::dmat3 turn_over(1, 0, 0, 0, -1, 0, 0, 1, 1);
  return glm::mat3x2(glm::mat3(turn_over * from_top_left * turn_over));
}

class MaterialReader {
 public:
  MaterialReader(const Document& document, const tinygltf::Material& source, Textures& textures)
      : document_(document), source_(source), textures_(textures) {}

  Material material() {
    Material result{.name = source_.name, .type = Unlit{}, .two_sided = source_.doubleSided};
    const glm::dvec4 base = vector_or<4>(source_.pbrMetallicRoughness.baseColorFactor, glm::dvec4(1));
    const Reference base_texture = reference_in(source_.pbrMetallicRoughness.baseColorTexture);
    result.color = {color_within(base, 1), map(base_texture)};
    if (base_texture.texture != -1 && !result.color.map) result.color.value *= kPlainGrey;
    result.alpha_mode = alpha_mode();
    result.alpha = {within(base.a, 0, 1)};
    result.alpha_cutoff = within(source_.alphaCutoff, 0, kLargestFactor);
    if (source_.extensions.contains("KHR_materials_unlit")) return result;

    result.type = pbr();
    result.emission = emission();
    result.normal_map = map(reference_in(source_.normalTexture));
    result.normal_strength = within(source_.normalTexture.scale, -kLargestFactor, kLargestFactor);
    return result;
  }

 private:
  const tinygltf::Value& settings(const std::string& name) const {
    return extension(source_.extensions, "KHR_materials_" + name);
  }

  std::optional<Map> map(const Reference& reference, int channel = kRed) {
    const std::optional<int> texture = reference.texture == -1 ? std::nullopt : textures_.use(reference.texture);
    if (!texture) return std::nullopt;
    int uv_set = reference.transform.Has("texCoord") ? index(reference.transform, "texCoord") : reference.uv_set;
    if (uv_set != 0 && uv_set != 1) {
      document_.warn(fmt::format("only two UV sets are read, so the first stands in for TEXCOORD_{}", uv_set));
      uv_set = 0;
    }
    return Map{*texture, uv_set, uv_transform(reference.transform), channel};
  }

  Factor factor(double value, const Reference& reference, int channel, double most = 1) {
    return {within(value, 0, most), value > 0 ? map(reference, channel) : std::nullopt};
  }

  /// An extension's NAMEFactor and NAMETexture.
  Factor factor(const tinygltf::Value& object, const std::string& name, double otherwise, int channel,
                double most = 1) {
    return factor(number(object, name + "Factor", otherwise), reference_in(object, name + "Texture"), channel, most);
  }

  AlphaMode alpha_mode() const {
    if (source_.alphaMode == "MASK") return AlphaMode::mask;
    if (source_.alphaMode == "BLEND") return AlphaMode::blend;
    if (source_.alphaMode != "OPAQUE") {
      document_.warn(fmt::format("the alpha mode '{}' is unknown, and taken as OPAQUE", source_.alphaMode));
    }
    return AlphaMode::opaque;
  }

  Tone emission() {
    const float strength = within(number(settings("emissive_strength"), "emissiveStrength", 1), 0, kLargestFactor);
    const glm::vec3 light = color_within(vector_or<3>(source_.emissiveFactor, {0, 0, 0}), kLargestFactor) * strength;
    if (light == glm::vec3(0) || source_.emissiveTexture.index == -1) return {light};
    const std::optional<Map> pattern = map(reference_in(source_.emissiveTexture));
    // Without its map, the whole surface would glow.
    return pattern ? Tone{light, pattern} : Tone{};
  }

  Pbr pbr() {
    const tinygltf::PbrMetallicRoughness& base = source_.pbrMetallicRoughness;
    Pbr result;
    result.metallic = factor(base.metallicFactor, reference_in(base.metallicRoughnessTexture), kBlue);
    result.roughness = factor(base.roughnessFactor, reference_in(base.metallicRoughnessTexture), kGreen);
    result.occlusion = factor(source_.occlusionTexture.strength, reference_in(source_.occlusionTexture), kRed);
    // An index of 0 stands for an infinite one.
    const double ior = number(settings("ior"), "ior", result.ior);
    result.ior = within(ior == 0 ? kLargestFactor : ior, 1, 1'000);

    const tinygltf::Value& specular = settings("specular");
    result.specular = factor(specular, "specular", 1, kAlpha);
    result.specular_color = {
        color_within(vector_or<3>(numbers(specular, "specularColorFactor"), {1, 1, 1}), kLargestFactor),
        map(reference_in(specular, "specularColorTexture"))};
    read_transmission(result);
    read_clearcoat(result);
    return result;
  }

  void read_transmission(Pbr& result) {
    result.transmission = factor(settings("transmission"), "transmission", 0, kRed);
    if (result.transmission.value == 0) return;
    const tinygltf::Value& volume = settings("volume");
    result.thickness = factor(volume, "thickness", 0, kGreen, kLargestFactor);
    result.attenuation_color = color_within(vector_or<3>(numbers(volume, "attenuationColor"), {1, 1, 1}), 1);
    const double distance = number(volume, "attenuationDistance", 0);
    if (distance > 0) result.attenuation_distance = within(distance, 1 / kLargestFactor, kLargestFactor);
  }

  void read_clearcoat(Pbr& result) {
    const tinygltf::Value& coat = settings("clearcoat");
    result.clearcoat = factor(coat, "clearcoat", 0, kRed);
    if (result.clearcoat.value == 0) return;
    result.clearcoat_roughness = factor(coat, "clearcoatRoughness", 0, kGreen);
    result.clearcoat_normal_map = map(reference_in(coat, "clearcoatNormalTexture"));
    result.clearcoat_normal_strength =
        within(number(member(coat, "clearcoatNormalTexture"), "scale", 1), -kLargestFactor, kLargestFactor);
  }

  const Document& document_;
  const tinygltf::Material& source_;
  Textures& textures_;
};

}  // namespace

Material read_material(const Document& document, int index, Textures& textures) {
  tinygltf::Material fallback;
  fallback.name = "default";
  const tinygltf::Material& source =
      index == -1 ? fallback : document.at(document.model().materials, index, "material");
  return MaterialReader(document, source, textures).material();
}

}  // namespace specula::gltf
