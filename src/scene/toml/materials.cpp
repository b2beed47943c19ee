#include "scene/toml/draft.h"
#include "scene/transparency.h"

namespace specula::scene_file {
namespace {

enum class Type { diffuse, unlit, mirror, reflect, refract, fresnel, glass, pbr };
constexpr std::array<std::string_view, 8> kTypeNames{"diffuse", "unlit",   "mirror", "reflect",
                                                     "refract", "fresnel", "glass",  "pbr"};
constexpr std::array<std::string_view, 2> kBlendNames{"mix", "classic"};
constexpr std::array<std::string_view, 3> kAlphaModeNames{"opaque", "mask", "blend"};
constexpr Range kIor{1, 10};

void read_pair(Table& table, std::string_view key, glm::vec2& pair) {
  const Value* value = table.find(key);
  if (value == nullptr) return;
  if (value->kind != Value::Kind::number) value->as_list(2, "one number, or two for u and v");
  pair = {value->as_one_or_many().front().as_number(), value->as_one_or_many().back().as_number()};
}

/// Reads one table as one type of material.
class MaterialReader {
 public:
  MaterialReader(Table& table, Draft& draft) : table_(table), draft_(draft) {}

  Material read(Type type) {
    read_surface();
    read_coverage();
    if (const Value* effects = table_.find("effects")) material_.effects = Effects{effects->as_choice(kEffectsNames)};
    if (type == Type::unlit) material_.type = Unlit{};
    if (type == Type::mirror) material_.type = read_mirror();
    if (type == Type::reflect) material_.type = read_look_up(CubeLookUp::Kind::reflect);
    if (type == Type::refract) material_.type = read_look_up(CubeLookUp::Kind::refract);
    if (type == Type::fresnel) material_.type = read_look_up(CubeLookUp::Kind::fresnel);
    if (type == Type::glass) material_.type = read_glass();
    if (type == Type::pbr) material_.type = read_pbr();
    return material_;
  }

 private:
  std::optional<Map> read_map(std::string_view key, const glm::vec2& scale, const glm::vec2& offset) {
    const Value* value = table_.find(key);
    if (value == nullptr) return std::nullopt;
    return Map{.texture = texture_named(*value, draft_), .transform = {scale.x, 0, 0, scale.y, offset.x, offset.y}};
  }

  void read_surface() {
    table_.read("color", material_.color.value, &Value::as_color);
    table_.read("emission", material_.emission.value, &Value::as_color);
    read_pair(table_, "uv_scale", uv_scale_);
    read_pair(table_, "uv_offset", uv_offset_);
    material_.color.map = read_map("texture", uv_scale_, uv_offset_);
    glm::vec2 scale = uv_scale_, offset = uv_offset_;
    read_pair(table_, "normal_uv_scale", scale);
    read_pair(table_, "normal_uv_offset", offset);
    material_.normal_map = read_map("normal_map", scale, offset);
    table_.read("normal_strength", material_.normal_strength, {-1e6, 1e6});
    table_.read("normal_flip_y", material_.normal_flip_y);
  }

  void read_coverage() {
    table_.read("alpha", material_.alpha.value, kFraction);
    if (material_.alpha.value < 1) material_.alpha_mode = AlphaMode::blend;
    table_.read("alpha_mode", material_.alpha_mode, kAlphaModeNames);
    table_.read("alpha_cutoff", material_.alpha_cutoff, kFraction);
  }

  void read_cubemap() {
    const Value* value = table_.find("cubemap");
    if (value == nullptr) return;
    using Kind = CubemapChoice::Kind;
    const std::string& name = value->as_text();
    if (const std::optional<int> probe = draft_.probes.find(name)) {
      material_.cubemap = {Kind::probe, *probe};
    } else if (name == "sky" || name == "own") {
      material_.cubemap = {name == "sky" ? Kind::sky : Kind::own};
    } else {
      Names choices = draft_.probes;
      for (const char* word : {"sky", "own"}) choices.add(word, 0);
      value->fail(choices.complaint(name));
    }
  }

  void read_tint_and_mask(Share& share, bool white_by_default) {
    share.tint = white_by_default ? glm::vec3(1) : material_.color.value;
    table_.read("tint", share.tint, &Value::as_color);
    share.amount.map = read_map("mask", uv_scale_, uv_offset_);
  }

  void read_amount_or_fresnel(Share& share) {
    table_.read("ior", share.ior, kIor);
    const Value* amount = table_.find("amount");
    if (amount == nullptr) return;
    share.fresnel = amount->text == "fresnel";
    if (!share.fresnel && amount->kind != Value::Kind::number) amount->fail_expecting("a number or \"fresnel\"");
    share.amount.value = share.fresnel ? 1 : static_cast<float>(amount->as_number(kFraction));
  }

  Mirror read_mirror() {
    Mirror mirror;
    read_amount_or_fresnel(mirror.share);
    read_tint_and_mask(mirror.share, false);
    table_.read("distortion", mirror.distortion);
    table_.read("near_offset", mirror.near_offset);
    table_.read("resolution", mirror.resolution, &Value::as_picture_size);
    return mirror;
  }

  CubeLookUp read_look_up(CubeLookUp::Kind kind) {
    CubeLookUp look_up{.kind = kind};
    const bool fresnel = kind == CubeLookUp::Kind::fresnel;
    table_.read(fresnel ? "scale" : "amount", fresnel ? look_up.scale : look_up.share.amount.value, kFraction);
    if (kind == CubeLookUp::Kind::refract) table_.read("ratio", look_up.ratio, {0.01, 100});
    table_.read("blend", look_up.blend, kBlendNames);
    read_tint_and_mask(look_up.share, fresnel || look_up.blend == Blend::classic);
    read_cubemap();
    return look_up;
  }

  Glass read_glass() {
    Glass glass;
    read_amount_or_fresnel(glass.share);
    table_.read("blend", glass.blend, kBlendNames);
    read_tint_and_mask(glass.share, glass.blend == Blend::classic);
    table_.read("distortion", glass.distortion);
    read_cubemap();
    return glass;
  }

  Pbr read_pbr() {
    Pbr pbr;
    table_.read("metallic", pbr.metallic.value, kFraction);
    table_.read("roughness", pbr.roughness.value, kFraction);
    table_.read("transmission", pbr.transmission.value, kFraction);
    table_.read("ior", pbr.ior, kIor);
    table_.read("thickness", pbr.thickness.value, kNotNegative);
    table_.read("attenuation_color", pbr.attenuation_color, &Value::as_color);
    table_.read("attenuation_distance", pbr.attenuation_distance, kPositive);
    table_.read("specular", pbr.specular.value, kFraction);
    table_.read("specular_color", pbr.specular_color.value, &Value::as_color);
    table_.read("clearcoat", pbr.clearcoat.value, kFraction);
    table_.read("clearcoat_roughness", pbr.clearcoat_roughness.value, kFraction);
    read_cubemap();
    return pbr;
  }

  Table& table_;
  Draft& draft_;
  Material material_;
  glm::vec2 uv_scale_{1}, uv_offset_{0};
};

}  // namespace

void read_materials(Draft& draft) {
  for (const Value& entry : draft.sections.materials) {
    Table table(&entry, "material");
    Material material = table.finish_typed(
        kTypeNames, [&](Table& keys, int type) { return MaterialReader(keys, draft).read(Type{type}); });
    material.name = entry.key;
    if (material.alpha_mode == AlphaMode::opaque && table.find("alpha_mode") == nullptr) {
      draft.maybe_cut_out.push_back(static_cast<int>(draft.scene.materials.size()));
    }
    draft.scene.materials.push_back(std::move(material));
  }
}

void link_cut_outs(Draft& draft) {
  std::unordered_map<const Picture*, bool> transparent;
  for (const int index : draft.maybe_cut_out) {
    Material& material = draft.scene.materials[index];
    if (!material.color.map) continue;
    const auto* image = std::get_if<ImageTexture>(&draft.scene.textures[material.color.map->texture].source);
    if (image == nullptr) continue;
    const auto [entry, is_new] = transparent.try_emplace(image->picture.get());
    if (is_new) entry->second = transparency_of(*image->picture) != AlphaMode::opaque;
    if (entry->second) material.alpha_mode = AlphaMode::mask;
  }
}

}  // namespace specula::scene_file
