#include "render/draw_view.h"

#include <algorithm>
#include <cmath>

#include "render/screen_bounds.h"
#include "render/tiles.h"

namespace specula {
namespace {

/// Rasterising costs by the triangle and tracing by the sample. They break even about here.
constexpr double kTrianglesPerSample = 12;

Visibility cheaper_visibility(const World& world, const View& view) {
  const double samples = 1.0 * view.size.x * view.size.y * world.scene->image.samples;
  return world.instanced_triangles < kTrianglesPerSample * samples ? Visibility::raster : Visibility::packets;
}

/// A packet's lanes look for a penumbra together, so its width shows in the faintest shadows. Those are Embree's work
/// and gain nothing from AVX-512, so processors with and without it draw them alike.
Isa isa_for(const World& world) {
  const bool soft = std::ranges::any_of(world.lamps, [](const Lamp& lamp) { return lamp.shadows && lamp.size > 0; });
  return soft ? std::min(active_isa(), Isa::avx2) : active_isa();
}

Pass pass_for(const Take& take) {
  const Shot& shot = take.shot;
  return {.world = take.world,
          .captures = take.captures,
          .view = shot.view,
          .pixel_from_world = shot.view.pixel_from_world(),
          .visibility = shot.visibility.value_or(cheaper_visibility(take.world, shot.view)),
          .presence = take.presence,
          .first_presence = take.presence,
          .bounces = take.bounces,
          .transparent = shot.transparent,
          .backdrop = shot.backdrop,
          .distortion_scale = static_cast<float>(shot.distortion_scale),
          .exposure_gain = std::exp2(shot.display.value_or(Display{}).exposure)};
}

bool is_shown(const Take& take, int body) { return take.presence.empty() || take.presence[body] == Presence::shown; }

/// The take's presence, less the bodies that `leave_out` says yes to.
template <class Predicate>
std::vector<Presence> presence_without(const Take& take, Predicate leave_out) {
  std::vector<Presence> presence = take.presence;
  presence.resize(take.world.bodies.size(), Presence::shown);
  for (int body = 0; body < std::ssize(presence); ++body) {
    if (presence[body] == Presence::shown && leave_out(body)) presence[body] = Presence::unseen;
  }
  return presence;
}

std::vector<Presence> presence_without_glass(const Take& take) {
  return presence_without(take, [&](int body) { return reads_color_buffer(take.world.bodies[body]); });
}

std::vector<Presence> presence_without_panes(const Take& take) {
  std::vector<bool> pane(take.world.bodies.size());
  for (const Part& part : take.world.parts) pane[part.body] = part.opacity.tinting || part.opacity.blended;
  if (std::find(pane.begin(), pane.end(), true) == pane.end()) return take.presence;
  return presence_without(take, [&](int body) { return pane[body]; });
}

/// For each tile of the whole picture, whether it may show glass. Empty if none of the shot's tiles does.
std::vector<bool> tiles_with_glass(const Take& take, const TileRange& whole, const TileRange& wanted) {
  std::vector<bool> tiles(whole.count());
  for (int body = 0; body < std::ssize(take.world.bodies); ++body) {
    if (!reads_color_buffer(take.world.bodies[body]) || !is_shown(take, body)) continue;
    const std::optional<Region> region = screen_bounds(take.shot.view, take.world.bodies[body].bounds);
    const TileRange range = region ? TileRange::covering(*region) : TileRange{};
    for (int index = 0; index < range.count(); ++index) tiles[whole.index_of(range.at(index))] = true;
  }
  for (int index = 0; index < wanted.count(); ++index) {
    if (tiles[whole.index_of(wanted.at(index))]) return tiles;
  }
  return {};
}

/// Only the mirrors that a view sees directly get textures, so mirrors in mirrors cost no more than their pixels.
std::map<int, MirrorPicture> draw_mirror_pictures(const Take& take) {
  std::map<int, MirrorPicture> pictures;
  if (take.bounces > 0 || take.world.scene->image.depth == 0) return pictures;
  for (int index = 0; index < std::ssize(take.world.mirrors); ++index) {
    const FlatMirror& mirror = take.world.mirrors[index];
    const Body& body = take.world.bodies[mirror.body];
    const std::optional<glm::ivec2>& size = std::get<Mirror>(body.material->type).resolution;
    if (!size || body.effects == Effects::traced || !is_shown(take, mirror.body)) continue;
    const std::optional<Take> inner = mirror_take(take, mirror, *size);
    if (!inner || !screen_bounds(take.shot.view, body.bounds)) continue;
    const auto gradient = [&](const glm::dvec3& corner) {
      const glm::dvec3 side = corner - mirror.rectangle.bottom_left;
      return side / glm::dot(side, side);
    };
    pictures[index] = {inner->shot.view.pixel_from_world(), *size, gradient(mirror.rectangle.bottom_right),
                       gradient(mirror.rectangle.top_left),
                       make_mips(std::make_shared<Picture>(draw_view(*inner).picture), Content::color)};
  }
  return pictures;
}

OcclusionMap draw_occlusion(const Take& take) {
  const std::vector<Presence> presence = presence_without_panes(take);
  Pass pass = pass_for(take);
  pass.first_presence = presence;
  return SPECULA_DISPATCH(trace_occlusion)(pass);
}

ColorBuffer draw_color_buffer(const Take& take, Pass pass, const Progress& progress) {
  const std::vector<Presence> presence = presence_without_glass(take);
  pass.first_presence = presence;
  const glm::ivec2 size = pass.view.size;
  Film film{
      .region = {{0, 0}, size}, .picture = Image(size.x, size.y, pass.transparent ? 5 : 4), .is_color_buffer = true};
  SPECULA_DISPATCH_TO(draw_tiles, isa_for(take.world))(pass, film, {}, progress);
  return {std::get<Image>(std::move(film.picture))};
}

Progress part_of(const Progress& progress, double from, double to) {
  if (!progress) return {};
  return [=](double share) { progress(from + (to - from) * share); };
}

Frame draw(const Take& take, bool with_glass, const Progress& progress) {
  const Shot& shot = take.shot;
  const Region whole{{0, 0}, shot.view.size}, region = shot.region.value_or(whole);
  Pass pass = pass_for(take);
  pass.mirror_pictures = draw_mirror_pictures(take);
  std::optional<OcclusionMap> occlusion;
  if (take.world.scene->image.occlusion > 0) pass.occlusion = &occlusion.emplace(draw_occlusion(take));

  const TileRange all_tiles = TileRange::covering(whole);
  const std::vector<bool> glass_tiles = tiles_with_glass(take, all_tiles, TileRange::covering(region));
  std::optional<ColorBuffer> buffer;
  if (!glass_tiles.empty())
    pass.behind_glass = &buffer.emplace(draw_color_buffer(take, pass, part_of(progress, 0, 0.5)));

  const int channels = shot.transparent ? 4 : 3;
  Film film{.region = region,
            .picture = shot.display ? Picture(Bitmap(region.size.x, region.size.y, channels))
                                    : Picture(Image(region.size.x, region.size.y, channels)),
            .display = shot.display.value_or(Display{})};
  const auto reads_glass = [&](glm::ivec2 tile) { return with_glass && glass_tiles[all_tiles.index_of(tile)]; };
  SPECULA_DISPATCH_TO(draw_tiles, isa_for(take.world))(pass, film, reads_glass, part_of(progress, buffer ? 0.5 : 0, 1));
  return {std::move(film.picture), film.clipped};
}

}  // namespace

Frame draw_view(const Take& take, const Progress& progress) { return draw(take, true, progress); }

std::optional<Frame> draw_without_glass(const Take& take) {
  const TileRange tiles = TileRange::covering({{0, 0}, take.shot.view.size});
  if (tiles_with_glass(take, tiles, tiles).empty()) return std::nullopt;
  return draw(take, false, {});
}

std::optional<Take> mirror_take(const Take& parent, const FlatMirror& mirror, glm::ivec2 size) {
  const float near_offset = std::get<Mirror>(parent.world.bodies[mirror.body].material->type).near_offset;
  std::optional<View> view = mirror_view(parent.shot.view, mirror.rectangle, near_offset, size);
  if (!view) return std::nullopt;
  // Just past the mirror's own faces, and any wall that it lies on.
  view->near += 2 * mirror.standoff + 1e-6 * std::abs(view->near);

  const View& outer = parent.shot.view;
  const double outer_pixel = (outer.high.y - outer.low.y) / outer.size.y;
  const double inner_pixel = (view->high.y - view->low.y) / size.y;
  return Take{
      parent.world,
      parent.captures,
      {.view = *view,
       .distortion_scale = parent.shot.distortion_scale * outer_pixel / inner_pixel,
       .visibility = parent.shot.visibility},
      near_offset < 0 ? presence_without(parent, [&](int body) { return body == mirror.body; }) : parent.presence,
      parent.bounces + 1};
}

std::vector<bool> seen_mirrors(const Take& take) {
  const std::vector<Presence> presence = presence_without_panes(take);
  Pass pass = pass_for(take);
  pass.first_presence = presence;
  return SPECULA_DISPATCH(find_seen_mirrors)(pass);
}

}  // namespace specula
