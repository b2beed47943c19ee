#include "scene/obj/mtl_mapping.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/side_by_side.h"
#include "scene/material_maps.h"
#include "scene/transparency.h"

namespace specula::obj {
namespace {

glm::vec3 color_of(const tinyobj::real_t* values) { return {values[0], values[1], values[2]}; }
float peak(const glm::vec3& color) { return std::max({color.r, color.g, color.b}); }
float fraction(float value) { return std::clamp(value, 0.0F, 1.0F); }

/// One of a material's map statements.
struct MapStatement {
  std::string_view keyword;
  const std::string& file;
  const tinyobj::texture_option_t& options;
  std::shared_ptr<const Picture> picture;
};

class Mapping {
 public:
  Mapping(const MtlMaterial& source, LoadLog& log) : source_(source), mtl_(source.values()), log_(log) {}

  void read_pictures(const References& references, PictureCache& pictures) {
    side_by_side(maps_.size(), [&](std::size_t index) {
      MapStatement& map = maps_[index];
      if (!source_.has(map.keyword) || (map.keyword == "bump" && source_.has("norm"))) return;
      const Location& where = source_.given.at(map.keyword);
      if (const auto file = references.find(map.file, source_.folder, where)) {
        map.picture = pictures.read(*file, log_);
      } else {
        log_.warn(where, fmt::format("cannot find the picture '{}'; the material goes without it", map.file));
      }
    });
  }

  MappedMaterial map() {
    Material& material = result_.material;
    material.name = source_.name;
    material.color = tone("Kd", mtl_.diffuse, "map_Kd", kPlainGrey);
    if (source_.has("map_Kd") && !material.color.map) material.color.value = glm::vec3(kPlainGrey);
    material.emission = tone("Ke", mtl_.emission, "map_Ke", 0);
    const std::string_view relief = source_.has("norm") ? "norm" : "bump";
    material.normal_map = use(relief);
    material.normal_strength = statement(relief).options.bump_multiplier;
    choose_finish();
    choose_coverage();
    return std::move(result_);
  }

 private:
  const MapStatement& statement(std::string_view keyword) const {
    return *std::ranges::find(maps_, keyword, &MapStatement::keyword);
  }

  std::optional<Map> use(std::string_view keyword) {
    const MapStatement& map = statement(keyword);
    if (!map.picture) return std::nullopt;
    const tinyobj::texture_option_t& options = map.options;
    const Wrap wrap = options.clamp ? Wrap::clamp : Wrap::repeat;
    result_.textures.push_back({map.file, ImageTexture{map.picture, {wrap, wrap}}});
    const std::size_t channel = std::string_view("rgb").find(options.imfchan);
    return Map{
        .texture = static_cast<int>(result_.textures.size()) - 1,
        .transform = {options.scale[0], 0, 0, options.scale[1], options.origin_offset[0], options.origin_offset[1]},
        .channel = channel == std::string_view::npos ? 0 : static_cast<int>(channel)};
  }

  /// Exporters leave out a colour that a map replaces, or write it as black.
  Tone tone(std::string_view keyword, const tinyobj::real_t* values, std::string_view map_keyword, float otherwise) {
    Tone result{source_.has(keyword) ? color_of(values) : glm::vec3(otherwise), use(map_keyword)};
    if (!result.map) return result;
    if (!source_.has(keyword) || peak(result.value) == 0) result.value = glm::vec3(1);
    result.value *= std::clamp(statement(map_keyword).options.contrast, 0.0F, 1e6F);
    return result;
  }

  Factor factor(std::string_view keyword, float value, std::string_view map_keyword, float otherwise) {
    const std::optional<Map> map = use(map_keyword);
    return {map ? 1 : source_.has(keyword) ? fraction(value) : otherwise, map};
  }

  bool is_glass() const {
    // Maya writes `illum 4`, `Tf 1 1 1` and `Ni 1` for every opaque material. As glass that would be invisible.
    const bool from_maya =
        mtl_.illum == 4 && source_.has("Ni") && mtl_.ior == 1 && color_of(mtl_.transmittance) == glm::vec3(1);
    return (mtl_.illum == 4 || mtl_.illum == 6 || mtl_.illum == 7) && !from_maya;
  }

  void choose_finish() {
    const bool physical = std::ranges::any_of(std::array{"Pr", "Pm", "map_Pr", "map_Pm"},
                                              [&](const char* keyword) { return source_.has(keyword); });
    const bool polished = mtl_.illum == 3 || mtl_.illum == 5;
    const glm::vec3 specular = source_.has("Ks") ? glm::min(color_of(mtl_.specular), 1.0F) : glm::vec3(polished);
    const bool matt = (source_.has("illum") && mtl_.illum < 2) || (peak(specular) == 0 && !source_.has("map_Ks"));
    const float diffuse = source_.has("Kd") || source_.has("map_Kd") ? peak(result_.material.color.value) : 0;
    if (is_glass()) {
      make_glass();
    } else if (physical) {
      result_.material.type = pbr(roughness_from_exponent());
    } else if (polished && peak(specular) > 0.25F && peak(specular) > 2 * diffuse) {
      make_mirror(specular);
    } else if (!matt) {
      make_glossy(polished);
    }
  }

  /// The GGX roughness whose highlight is as wide as Blinn and Phong's with exponent Ns.
  float roughness_from_exponent() const { return source_.has("Ns") ? std::pow(2 / (mtl_.shininess + 2), 0.25F) : 0.5F; }

  Pbr pbr(float roughness) {
    return {.metallic = factor("Pm", mtl_.metallic, "map_Pm", 0),
            .roughness = factor("Pr", mtl_.roughness, "map_Pr", roughness),
            .clearcoat = {fraction(mtl_.clearcoat_thickness)},
            .clearcoat_roughness = {fraction(mtl_.clearcoat_roughness)}};
  }

  /// An ordinary dielectric, which reflects 4% head-on, is Ks 0.2 from older tools and Ks 0.5 from Blender.
  void make_glossy(bool coated) {
    Pbr finish = pbr(roughness_from_exponent());
    finish.specular_color = tone("Ks", mtl_.specular, "map_Ks", 0.5F);
    glm::vec3& tint = finish.specular_color.value;
    const float strength = peak(tint);
    finish.specular.value = fraction(5 * strength);
    if (strength > 0) tint *= std::clamp(2 * strength, 1.0F, 2.0F) / strength;
    if (coated) finish.clearcoat.value = 1;
    result_.material.type = finish;
  }

  /// Kd surface + Ks reflection, written as a mix.
  void make_mirror(const glm::vec3& specular) {
    const float amount = peak(specular);
    result_.material.type = Mirror{.share = {.amount = {amount, use("map_Ks")}, .tint = specular / amount}};
    glm::vec3& color = result_.material.color.value;
    color = source_.has("Kd") ? glm::min(color / std::max(1 - amount, 1e-3F), 1.0F) : glm::vec3(0);
  }

  void make_glass() {
    Pbr finish = pbr(0);
    finish.transmission.value = 1;
    finish.thickness.value = mtl_.illum == 4 ? 0 : 1;
    if (mtl_.ior > 1) finish.ior = std::min(mtl_.ior, 10.0F);
    result_.material.type = finish;
    glm::vec3& color = result_.material.color.value;
    const glm::vec3 filter = glm::min(color_of(mtl_.transmittance), 1.0F);
    // Some tools write what the glass stops, not what it passes. Nobody means glass to be a dark grey.
    const bool inverted = filter == glm::vec3(filter.r) && filter.r < 0.5F;
    if (source_.has("Tf")) {
      color = inverted ? 1.0F - filter : filter;
    } else if (!source_.has("Kd") || peak(color) < 0.25F) {
      color = glm::vec3(1);
    }
  }

  float opacity() const {
    if (is_glass()) return 1;
    if (source_.has("d") || mtl_.dissolve > 0) return fraction(mtl_.dissolve);
    log_.warn(source_.given.at("Tr"), "'Tr 1' would make the material invisible, so it is read as opaque");
    return 1;
  }

  void choose_coverage() {
    Material& material = result_.material;
    const auto &color = statement("map_Kd").picture, &mask = statement("map_d").picture;
    material.alpha.value = opacity();
    material.alpha_mode = color ? transparency_of(*color) : AlphaMode::opaque;
    // The colour's alpha counts already, and must not count twice.
    if (mask && (mask != color || material.alpha_mode == AlphaMode::opaque)) {
      Map map = use("map_d").value_or(Map{});
      if (mask == color || transparency_of(*mask) != AlphaMode::opaque) map.channel = 3;
      const AlphaMode mode = transparency_of(*mask, map.channel);
      if (mode != AlphaMode::opaque) material.alpha.map = map;
      material.alpha_mode = std::max(material.alpha_mode, mode);
    }
    if (material.alpha.value < 1) material.alpha_mode = AlphaMode::blend;
  }

  const MtlMaterial& source_;
  tinyobj::material_t mtl_;
  LoadLog& log_;
  std::array<MapStatement, 8> maps_{{{"map_Kd", mtl_.diffuse_texname, mtl_.diffuse_texopt},
                                     {"map_Ks", mtl_.specular_texname, mtl_.specular_texopt},
                                     {"map_Ke", mtl_.emissive_texname, mtl_.emissive_texopt},
                                     {"map_d", mtl_.alpha_texname, mtl_.alpha_texopt},
                                     {"map_Pr", mtl_.roughness_texname, mtl_.roughness_texopt},
                                     {"map_Pm", mtl_.metallic_texname, mtl_.metallic_texopt},
                                     {"bump", mtl_.bump_texname, mtl_.bump_texopt},
                                     {"norm", mtl_.normal_texname, mtl_.normal_texopt}}};
  MappedMaterial result_;
};

}  // namespace

MappedMaterial map_material(const MtlMaterial& source, const References& references, PictureCache& pictures,
                            LoadLog& log) {
  Mapping mapping(source, log);
  mapping.read_pictures(references, pictures);
  return mapping.map();
}

}  // namespace specula::obj
