#pragma once

#include <glm/glm.hpp>

#include <array>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace specula {

enum class Effects { raster, traced };
constexpr std::array<std::string_view, 2> kEffectsNames{"raster", "traced"};

enum class Blend { mix, classic };

/// A material's use of a texture.
struct Map {
  int texture = 0;
  int uv_set = 0;
  /// Applied to (u, v, 1), with (0, 0) at the bottom-left on both sides.
  glm::mat3x2 transform{1};
  /// The channel that a map of one number reads: 0 to 2 for red, green and blue, 3 for alpha.
  int channel = 0;
};

/// A number, times its map's channel. Such maps hold data, not sRGB.
struct Factor {
  float value = 0;
  std::optional<Map> map;
};

/// A colour, times its map.
struct Tone {
  glm::vec3 value{0};
  std::optional<Map> map;
};

/// What a material's look-ups read.
struct CubemapChoice {
  enum class Kind { automatic, sky, own, probe };
  Kind kind = Kind::automatic;
  int probe = 0;
};

/// How much of a mirror's view, a look-up or the colour buffer shows: the k and the tint of docs/optics.md.
struct Share {
  Factor amount{1};      ///< Its map is the `mask`.
  bool fresnel = false;  ///< The reflected share is Schlick's, in place of `amount.value`.
  float ior = 1.5F;
  glm::vec3 tint{1};  ///< Its default is already resolved.
};

struct Unlit {};
struct Diffuse {};

struct Mirror {
  Share share;
  float distortion = 100;
  float near_offset = 0;
  std::optional<glm::ivec2> resolution;
};

/// The types `reflect`, `refract` and `fresnel`.
struct CubeLookUp {
  enum class Kind { reflect, refract, fresnel };
  Kind kind = Kind::reflect;
  Share share;
  Blend blend = Blend::mix;
  float ratio = 0.667F;
  float scale = 0.04F;
};

struct Glass {
  Share share{.amount = {0.9F}};
  Blend blend = Blend::mix;
  float distortion = 100;
};

/// glTF 2.0's metallic-roughness model, with its extensions.
struct Pbr {
  Factor metallic{0}, roughness{0.5F};
  Factor occlusion{1};  ///< The value is glTF's strength.
  float ior = 1.5F;
  Factor specular{1};
  Tone specular_color{glm::vec3(1)};
  Factor transmission{0};
  Factor thickness{0};  ///< Above 0, the mesh bounds a volume; else it is a thin wall.
  glm::vec3 attenuation_color{1};
  float attenuation_distance = std::numeric_limits<float>::infinity();
  Factor clearcoat{0}, clearcoat_roughness{0};
  std::optional<Map> clearcoat_normal_map;
  float clearcoat_normal_strength = 1;
};

/// The floor under a bare model: it shows the sky, darkened by occlusion.
struct Ground {};

enum class AlphaMode { opaque, mask, blend };

struct Material {
  std::string name;
  std::variant<Diffuse, Unlit, Mirror, CubeLookUp, Glass, Pbr, Ground> type;
  Tone color{glm::vec3(1)};
  Tone emission;

  std::optional<Map> normal_map;  ///< A grey picture is a height field.
  float normal_strength = 1;
  bool normal_flip_y = false;

  /// Unless the mode is opaque, coverage is `alpha` times the alpha of the colour map and of the vertices.
  AlphaMode alpha_mode = AlphaMode::opaque;
  Factor alpha{1};
  float alpha_cutoff = 0.5F;
  bool two_sided = true;

  std::optional<Effects> effects;  ///< Else the image's.
  CubemapChoice cubemap;
};

}  // namespace specula
