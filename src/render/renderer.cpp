#include "render/renderer.h"

#include <algorithm>

#include "render/captures.h"
#include "render/inner_views.h"
#include "scene/framing.h"

namespace specula {
namespace {

/// The shots' views, and those of the captures that they may read.
std::vector<View> views_to_come(const Scene& scene, std::span<const Shot> shots) {
  std::vector<View> views;
  for (const Shot& shot : shots) views.push_back(shot.view);
  for (const Probe& probe : scene.probes) views.push_back(cube_face_view(probe.position, 0, Axes::direct, probe.size));
  for (const Texture& texture : scene.textures) {
    if (const auto* feed = std::get_if<CameraTexture>(&texture.source)) views.push_back(feed_shot(scene, *feed).view);
  }
  return views;
}

}  // namespace

Shot camera_shot(const Scene& scene, std::optional<glm::ivec2> size) {
  const ImageSettings& image = scene.image;
  const View view = view_of(scene, scene.cameras[image.camera], size.value_or(image.size));
  return {.view = view,
          .display = image.display,
          .transparent = image.transparent,
          .backdrop = true,
          .distortion_scale = static_cast<double>(view.size.y) / image.size.y};
}

Shot face_shot(const glm::dvec3& position, int face, Axes axes, int size, std::optional<int> probe) {
  return {.view = cube_face_view(position, face, axes, size), .probe = probe, .is_bake = true};
}

struct Renderer::State {
  World world;
  Captures captures, without_probes;

  Take take(const Shot& shot) const { return take_of(world, shot.is_bake ? without_probes : captures, shot); }
};

Renderer::Renderer(const Scene& scene, std::span<const Shot> shots)
    : state_(new State{build_world(scene, views_to_come(scene, shots))}) {
  const bool only_bakes = !shots.empty() && std::ranges::all_of(shots, &Shot::is_bake);
  state_->captures = capture(state_->world, !only_bakes);
  state_->without_probes.textures = state_->captures.textures;
}

Renderer::~Renderer() = default;

Frame Renderer::render(const Shot& shot, const Progress& progress) const {
  return draw_view(state_->take(shot), progress);
}

std::vector<InnerView> Renderer::inner_views(const Shot& shot) const {
  return draw_inner_views(state_->take(shot), state_->without_probes);
}

WorldCounts Renderer::counts() const {
  const World& world = state_->world;
  return {.triangles = world.stored_triangles,
          .instanced_triangles = world.instanced_triangles,
          .instances = world.instances.size(),
          .mirrors = world.mirrors.size(),
          .probes = world.probes.size()};
}

Image texture_image(const Scene& scene, int texture) {
  const auto* feed = std::get_if<CameraTexture>(&scene.textures[texture].source);
  if (feed != nullptr) return std::get<Image>(Renderer(scene, {}).render(feed_shot(scene, *feed)).picture);
  return to_linear(*picture_of(scene.textures[texture], scene.sky));
}

}  // namespace specula
