#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "render/renderer.h"
#include "world/world.h"

namespace specula {

/// The views that are rendered once for a whole scene, before any that read them.
struct Captures {
  TextureSet textures;  ///< The world's, with the camera textures filled in.
  /// For each of the world's probes. While it is empty, look-ups that would read one are traced.
  std::vector<std::shared_ptr<const Environment>> probes;
};

/// The render texture of a mirror that has a `resolution`.
struct MirrorPicture {
  glm::mat4 pixel_from_world{1};
  glm::vec2 size{1};
  glm::vec3 u_gradient{0}, v_gradient{0};  ///< In the mirror's plane.
  MipChain texture;
};

/// What the first pass leaves for glass to read. A pixel is red, green, blue, the nearness of its nearest sample and,
/// if the picture is transparent, the share of it that is clear.
struct ColorBuffer {
  Image pixels;
};

/// Ambient occlusion, traced at a coarse grid of a view's pixels.
struct OcclusionMap {
  struct Cell {
    glm::vec3 position;
    float openness;
    glm::vec3 normal;  ///< Zero where the view's ray met nothing.
    /// How far apart the cells are there. Negative on the studio's floor, which lies too close under a model to be told
    /// from it by distance.
    float width;
  };

  int spacing = 1;  ///< In pixels.
  glm::ivec2 size{0};
  Buffer<Cell> cells;
};

/// The mirror that a reflected view looks through.
struct Window {
  int mirror = 0;
  Plane plane;  ///< Just past it. Nothing nearer is seen.
};

/// All that drawing one view reads.
struct Pass {
  const World& world;
  const Captures& captures;
  View view;  ///< In the world's space.
  glm::mat4 pixel_from_world{1};
  Visibility visibility = Visibility::raster;
  std::span<const Presence> presence;        ///< For each body, or empty where all are shown.
  std::span<const Presence> first_presence;  ///< The same, for the surfaces that the view sees first.
  int bounces = 0;                           ///< Those that led to this view.
  bool transparent = false, backdrop = false;
  float distortion_scale = 1;
  float exposure_gain = 1;  ///< Says how large a difference in light will be visible.

  std::map<int, MirrorPicture> mirror_pictures;
  const OcclusionMap* occlusion = nullptr;
  const ColorBuffer* behind_glass = nullptr;
  std::optional<Window> window;
};

template <Isa>
OcclusionMap trace_occlusion(const Pass& pass);

/// For each of the world's mirrors, whether the centre of any pixel sees it, directly or through panes.
template <Isa>
std::vector<bool> find_seen_mirrors(const Pass& pass);

}  // namespace specula
