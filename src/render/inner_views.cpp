#include "render/inner_views.h"

#include <fmt/core.h>

#include <algorithm>

#include "render/captures.h"
#include "world/names.h"

namespace specula {
namespace {

/// The longer side of the picture of a mirror that has no `resolution`.
constexpr double kMirrorSide = 1024;

glm::ivec2 picture_size(const Mirror& material, const Rectangle& mirror) {
  const glm::dvec2 extent(glm::distance(mirror.bottom_left, mirror.bottom_right),
                          glm::distance(mirror.bottom_left, mirror.top_left));
  return material.resolution.value_or(glm::max(glm::round(extent * kMirrorSide / std::max(extent.x, extent.y)), 1.0));
}

class Collector {
 public:
  Collector(const World& world, const Display& display) : world_(world), display_(display) {}

  void draw(std::string name, Take take, const View& view) {
    take.shot.display = display_;
    add(std::move(name), draw_view(take), view);
  }

  void add(std::string name, Frame frame, View view) {
    const double far = 2 * (glm::distance(view.eye, world_.bounds.centre()) + glm::length(world_.bounds.size()));
    view.eye += world_.origin;
    views_.push_back({std::move(name), std::get<Bitmap>(std::move(frame.picture)), view, far});
  }

  std::vector<InnerView> release() { return std::move(views_); }

 private:
  const World& world_;
  Display display_;
  std::vector<InnerView> views_;
};

void draw_mirrors(const Take& take, Collector& views) {
  const World& world = take.world;
  const std::vector<bool> seen = seen_mirrors(take);
  std::map<int, int> count_of_body;
  for (std::size_t index = 0; index < seen.size(); ++index) {
    if (!seen[index]) continue;
    const FlatMirror& mirror = world.mirrors[index];
    const Body& body = world.bodies[mirror.body];
    const auto& material = std::get<Mirror>(body.material->type);
    const glm::ivec2 size = picture_size(material, mirror.rectangle);
    const std::optional<Take> inner = mirror_take(take, mirror, size);
    // The matrices are the textbook's, without the hair's breadth that the take adds to the near plane.
    const std::optional<View> view = mirror_view(take.shot.view, mirror.rectangle, material.near_offset, size);
    if (!inner || !view) continue;
    const int count = ++count_of_body[mirror.body];
    views.draw("mirror-" + name_of(*world.scene, body.name) + (count > 1 ? fmt::format("-{}", count) : ""), *inner,
               *view);
  }
}

}  // namespace

std::vector<InnerView> draw_inner_views(const Take& take, const Captures& without_probes) {
  const World& world = take.world;
  const Display display = take.shot.display.value_or(world.scene->image.display);
  Collector views(world, display);
  draw_mirrors(take, views);

  for (int probe = 0; probe < std::ssize(world.probes); ++probe) {
    for (int face = 0; face < kCubeFaces; ++face) {
      const Take inner = probe_take(world, without_probes, probe, face, Axes::flip_x);
      views.draw(fmt::format("probe-{}-{}", world.probes[probe].name, kFaceNames[face]), inner, inner.shot.view);
    }
  }
  for (const Texture& texture : world.scene->textures) {
    if (const auto* feed = std::get_if<CameraTexture>(&texture.source)) {
      const Take inner = take_of(world, take.captures, feed_shot(*world.scene, *feed));
      views.draw("camera-" + texture.name, inner, inner.shot.view);
    }
  }

  Take whole = take;
  whole.shot.region.reset();
  whole.shot.display = display;
  if (std::optional<Frame> buffer = draw_without_glass(whole))
    views.add("glass-buffer", std::move(*buffer), take.shot.view);
  return views.release();
}

}  // namespace specula
