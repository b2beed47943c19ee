#include "render/captures.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "scene/framing.h"
#include "world/probes.h"

namespace specula {
namespace {

/// Each round shows the last round's pictures on the screens, until nothing changes or the depth is used up.
void capture_feeds(const World& world, Captures& captures) {
  const Scene& scene = *world.scene;
  captures.textures = world.textures;
  std::map<int, std::shared_ptr<const Picture>> shown;
  for (int round = 0; round < scene.image.depth; ++round) {
    bool changed = false;
    for (int texture = 0; texture < std::ssize(scene.textures); ++texture) {
      const auto* feed = std::get_if<CameraTexture>(&scene.textures[texture].source);
      if (feed == nullptr || !world.textures.is_used(texture)) continue;
      auto picture = std::make_shared<Picture>(draw_view(take_of(world, captures, feed_shot(scene, *feed))).picture);
      changed = changed || round == 0 || *picture != *shown[texture];
      shown[texture] = std::move(picture);
    }
    if (!changed) return;
    for (const auto& [texture, picture] : shown) captures.textures.replace(texture, picture);
  }
}

std::shared_ptr<const Environment> capture_probe(const World& world, const Captures& captures, int probe) {
  Cubemap cubemap;
  tbb::parallel_for(0, kCubeFaces, [&](int face) {
    cubemap.faces[face] = draw_view(probe_take(world, captures, probe, face, Axes::direct)).picture;
  });
  return make_environment(std::make_shared<Surroundings>(std::move(cubemap)), Axes::direct, world.probes[probe].uses);
}

/// An eye there sees the mirror edge-on, but would be shut in between its two faces.
bool lies_on(const glm::dvec3& eye, const FlatMirror& mirror) {
  const glm::dvec3 offset = eye - mirror.rectangle.bottom_left;
  const auto within = [&](const glm::dvec3& corner) {
    const glm::dvec3 side = corner - mirror.rectangle.bottom_left;
    return std::abs(glm::dot(offset, side) / glm::dot(side, side) - 0.5) <= 0.501;
  };
  return std::abs(glm::dot(offset, mirror.plane.normal)) <= 2 * mirror.standoff &&
         within(mirror.rectangle.bottom_right) && within(mirror.rectangle.top_left);
}

}  // namespace

Captures capture(const World& world, bool with_probes) {
  Captures captures;
  capture_feeds(world, captures);
  if (!with_probes) return captures;

  std::vector<std::shared_ptr<const Environment>> probes(world.probes.size());
  bool any_read = false;
  for (int probe = 0; probe < std::ssize(probes); ++probe) {
    if (!world.probes[probe].uses.filtered) continue;
    probes[probe] = capture_probe(world, captures, probe);
    any_read = true;
  }
  captures.probes = std::move(probes);
  // The probes saw the screens. Now the screens' cameras can see what reads the probes.
  if (any_read) capture_feeds(world, captures);
  return captures;
}

Shot feed_shot(const Scene& scene, const CameraTexture& feed) {
  Shot shot{.view = view_of(scene, scene.cameras[feed.camera], feed.size)};
  if (feed.flip_x) shot.view.right = -shot.view.right;
  return shot;
}

Take take_of(const World& world, const Captures& captures, Shot shot) {
  shot.view.eye -= world.origin;
  Take take{world, captures, shot, shot.probe ? presence_in_probe(world, *shot.probe) : std::vector<Presence>()};
  const auto hide = [&](int body) {
    take.presence.resize(world.bodies.size(), Presence::shown);
    take.presence[body] = std::max(take.presence[body], Presence::unseen);
  };
  for (int body = 0; body < std::ssize(world.bodies) && !shot.backdrop; ++body) {
    const Material* material = world.bodies[body].material;
    if (material != nullptr && std::holds_alternative<Ground>(material->type)) hide(body);
  }
  for (const FlatMirror& mirror : world.mirrors) {
    if (!shot.view.parallel && lies_on(shot.view.eye, mirror)) hide(mirror.body);
  }
  return take;
}

Take probe_take(const World& world, const Captures& without_probes, int probe, int face, Axes axes) {
  const WorldProbe& placed = world.probes[probe];
  return take_of(world, without_probes, face_shot(placed.position + world.origin, face, axes, placed.size, probe));
}

}  // namespace specula
