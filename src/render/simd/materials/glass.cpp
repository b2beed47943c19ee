#include "optics/simd/scattering.h"
#include "render/simd/bending.h"
#include "render/simd/cubemaps.h"
#include "render/simd/materials/distortion.h"
#include "render/simd/tile.h"

namespace specula::SPECULA_ISA {
namespace {

struct BufferReading {
  Radiance light;
  Float nearest = kNothingNear, furthest = kNoEnd;  ///< The nearness of the pixels that it mixes.
  Mask on_the_picture;
};

/// Bilinear, and clamped at the picture's edges.
BufferReading read_buffer(const Image& buffer, const Vec2& pixel) {
  const glm::vec2 last(buffer.width - 1, buffer.height - 1);
  const Vec2 wanted{pixel.x - 0.5F, pixel.y - 0.5F};
  const Vec2 at{clamp(wanted.x, 0.F, last.x), clamp(wanted.y, 0.F, last.y)};
  const Vec2 corner{floor(at.x), floor(at.y)}, inside = at - corner;
  BufferReading reading{.on_the_picture = (at.x == wanted.x) & (at.y == wanted.y)};
  const Int first = (to_int(corner.y) * buffer.width + to_int(corner.x)) * buffer.channels;
  const Int right = select(inside.x > 0.F, Int(buffer.channels), 0),
            down = select(inside.y > 0.F, Int(buffer.channels * buffer.width), 0);
  for (int tap = 0; tap < 4; ++tap) {
    const Float weight = (tap % 2 == 0 ? 1.F - inside.x : inside.x) * (tap / 2 == 0 ? 1.F - inside.y : inside.y);
    const PerLane<std::int32_t> index = (first + (tap % 2 == 0 ? 0 : right) + (tap / 2 == 0 ? 0 : down)).values();
    const Vec4 texel = gather_records([&](int lane) { return &buffer.values[index[lane]]; });
    reading.light.color = mul_add(texel.xyz, weight, reading.light.color);
    if (buffer.channels > 4) reading.light.clear += weight * gather(&buffer.values[4], Int::load(index.data()));
    reading.nearest = max(reading.nearest, texel.w);
    reading.furthest = min(reading.furthest, texel.w);
  }
  return reading;
}

/// The view's ray through `shifted`, begun there. If that is behind something, such as the bed of shallow water, it
/// begins on the glass's plane, and if that is too, as near to it as it can.
Radiance stand_in(const Shading& at, const Path& path, const RaySource& view, Vec3 shifted, Mask lanes) {
  const Surface& surface = at.surface;
  const Mask blocked = surface.material.normal_map ? clear_share(at, shifted, lanes) < 1.F : Mask::nowhere();
  if (any(blocked)) {
    const Vec3 on_plane = onto_plane(surface, view, shifted);
    shifted = select(blocked, mix(surface.position, on_plane, clear_share(at, on_plane, blocked)), shifted);
  }
  const Vec3 start = mul_add(surface.face_normal, surface.margin(), shifted);
  return follow(at.pass, path, {start, view.direction_at(shifted), surface.width, at.rays.spread}, lanes);
}

/// The colour buffer at the shifted pixel or, where that cannot know, the view's ray through it.
Radiance shifted_view(const Glass& glass, const Shading& at, const Path& path) {
  const Surface& surface = at.surface;
  const RaySource view(*at.path.view);
  const Vec2 offset = distortion_offset(at, view, glass.distortion);
  const Vec3 start = view.shifted(surface.position, offset), direction = view.direction_at(start);
  if (!at.in_first_view() || at.pass.behind_glass == nullptr) return stand_in(at, path, view, start, at.active);

  Vec2 pixel = project(at.pass.pixel_from_world, surface.position).pixel();
  // The buffer is anti-aliased already, and would be blurred again if each sample read it at its own place.
  if (at.path.layers == 0) pixel = {floor(pixel.x) + 0.5F, floor(pixel.y) + 0.5F};
  BufferReading reading = read_buffer(at.pass.behind_glass->pixels, {pixel.x + offset.x, pixel.y - offset.y});
  reading.light.detail = detail_of_offset(offset);
  if (glass.blend == Blend::classic) return reading.light;

  const Float depth = view.depth_of(surface.position);
  Mask known = at.active & reading.on_the_picture & (reading.nearest < nearness_from_depth(depth, view.parallel()));
  const Float depth_behind =
      select(reading.furthest > kNothingNear, depth_from_nearness(reading.furthest, view.parallel()), kNoEnd);
  const Segments behind{start, direction, 0.F, (depth_behind - depth) / view.depth_rate(direction)};
  known &= ~meets_glass(at.pass.world, behind, known, {at.pass.presence, path.passed});
  const Mask unknown = at.active & ~known;
  return any(unknown) ? select(known, reading.light, stand_in(at, path, view, start, unknown)) : reading.light;
}

/// A sheet has no thickness: the ray bends in through the mapped normal, and out through the plain one.
Radiance through_sheet(const Shading& at, Path path, float ior) {
  const Surface& surface = at.surface;
  Vec3 direction = at.rays.direction;
  if (surface.material.normal_map) {
    const Refraction out = refract(refracted_rays(at, surface.normal(), 1 / ior).direction, surface.smooth_normal, ior);
    direction = select(out.crossed, out.direction, direction);
    path.view = nullptr;
  }
  return look_through(at, path, direction, at.rays.spread, at.active);
}

Radiance behind(const Glass& glass, const Shading& at, Float share) {
  const Surface& surface = at.surface;
  const bool traced = surface.body.effects == Effects::traced;
  Path path = at.path.continued(share);
  if (traced && !surface.body.sheet) {
    path.view = nullptr;
    return through_solid(at, path, surface.normal(), 1 / glass.share.ior, 0.F, at.active).light;
  }
  const PassedBody itself{surface.part.body, path.passed};
  path.passed = &itself;
  // Rays that have bent belong to no view, so they have no pixel to shift.
  return traced || path.view == nullptr ? through_sheet(at, path, glass.share.ior) : shifted_view(glass, at, path);
}

}  // namespace

Radiance shade(const Glass& glass, const Shading& at) {
  const Surface& surface = at.surface;
  const Share& share = glass.share;
  const Float amount =
      share.fresnel ? 1.F - schlick(head_on_reflectance(share.ior), at.facing(surface.normal())) : share.amount.value;
  const Float k = amount * surface.texturing.mask(share.amount);
  const Vec3 passed = Vec3(share.tint) * k, reflected = surface.color.xyz * (1.F - k);
  // Colours above 1 must not keep both branches of a path from ever fading.
  const Float per_share = 1.F / max(max_component(passed) + max_component(reflected), 1.F);
  const Radiance light = behind(glass, at, max_component(passed) * per_share) * passed;
  if (!any(at.active & (k < 1.F))) return light;
  return light + Cubemaps(at).reflection(max_component(reflected) * per_share) * reflected;
}

}  // namespace specula::SPECULA_ISA
