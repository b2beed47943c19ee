#include "render/simd/cubemaps.h"

#include "render/simd/bending.h"
#include "render/simd/sky.h"

namespace specula::SPECULA_ISA {
namespace {

Mask holds(const Box<float>& box, const Vec3& point) {
  return max_component(max(Vec3(box.low) - point, point - box.high)) <= 0.F;
}

/// The direction from the probe to where the ray leaves its box.
Vec3 box_projected(const WorldProbe& probe, const Vec3& position, const Vec3& direction) {
  if (!probe.box) return direction;
  const auto to_wall = [&](int axis, Float from, Float along) {
    return (select(along > 0.F, Float(probe.box->high[axis]), probe.box->low[axis]) - from) /
           select(along > 0.F, along, min(along, -1e-20F));
  };
  const Float distance = min(to_wall(0, position.x, direction.x),
                             min(to_wall(1, position.y, direction.y), to_wall(2, position.z, direction.z)));
  return select(distance > 0.F, normalize(mul_add(direction, distance, position - glm::vec3(probe.position))),
                direction);
}

}  // namespace

Cubemaps::Cubemaps(const Shading& at) : at_(at), traced_(Mask::nowhere()) {
  const World& world = at.pass.world;
  const Body& body = at.surface.body;
  probe_ = body.probe.value_or(kSky);
  for (const int probe : body.boxed_probes) {
    probe_ = select((probe_ == kSky) & holds(*world.probes[probe].box, at.surface.position), Int(probe), probe_);
  }
  if (at.pass.captures.probes.empty()) {
    traced_ = at.active & (probe_ != kSky);
    probe_ = kSky;
  }
  if (body.effects == Effects::traced) traced_ = at.active;
}

template <class LookUp>
Vec3 Cubemaps::read(const Vec3& direction, LookUp look_up) const {
  Vec3 light(0.F);
  for_each_distinct(probe_, at_.active, [&](int probe, Mask lanes) {
    const World& world = at_.pass.world;
    light = select(lanes,
                   probe == kSky ? from_sky(world, direction, look_up)
                                 : look_up(*at_.pass.captures.probes[probe],
                                           box_projected(world.probes[probe], at_.surface.position, direction)),
                   light);
  });
  return light;
}

Vec3 Cubemaps::sharp(const Rays& rays) const {
  return read(rays.direction,
              [&](const Environment& cube, const Vec3& way) { return look_up(cube, way, rays.spread); });
}

Vec3 Cubemaps::rough(const Rays& rays, Float roughness) const {
  return read(rays.direction, [&](const Environment& cube, const Vec3& way) {
    return look_up_rough(cube, way, roughness, rays.spread);
  });
}

Vec3 Cubemaps::diffuse(const Vec3& normal) const {
  Vec3 light(0.F);
  for_each_distinct(probe_, at_.active, [&](int probe, Mask lanes) {
    light = select(lanes,
                   probe == kSky ? ambient_light(at_.pass.world, normal)
                                 : look_up_irradiance(*at_.pass.captures.probes[probe], normal),
                   light);
  });
  return light;
}

Radiance Cubemaps::reflection(Float share) const {
  const SkyLight& sky = at_.pass.world.sky;
  if (!sky.environment && !any(traced_ | (probe_ != kSky))) return Radiance::shaded(sky.color);
  const Rays rays = reflected_rays(at_, at_.surface.normal());
  return look_up_or_trace(rays, [&](Mask lanes) { return follow(at_.pass, at_.path.bounced(share), rays, lanes); });
}

}  // namespace specula::SPECULA_ISA
