#include "render/simd/bending.h"

#include "optics/simd/scattering.h"

namespace specula::SPECULA_ISA {
namespace {

/// Light that is still trapped after this many shows the sky.
constexpr int kMostCrossings = 24;

/// A shading normal can send a ray to the wrong side of its triangle. This brings it just to the right one.
Vec3 kept_towards(const Vec3& direction, const Vec3& side) {
  const Float shortfall = 1e-3F - dot(direction, side);
  return any(shortfall > 0.F) ? normalize(mul_add(side, max(shortfall, 0.F), direction)) : direction;
}

/// `turn` is how far the ray turns when the normal turns by 1.
Rays leaving(const Surface& surface, const Rays& incoming, const Vec3& direction, Float turn) {
  return {surface.start_towards(direction), direction, surface.width,
          min(mul_add(surface.curvature() * surface.width, turn, incoming.spread), 2.F)};
}

Rays refracted(const Surface& surface, const Rays& incoming, const Vec3& normal, Float ratio) {
  const Refraction bent = refract(incoming.direction, normal, ratio);
  const Vec3 side = select(bent.crossed, -surface.face_normal, surface.face_normal);
  return leaving(surface, incoming, kept_towards(bent.direction, side), select(bent.crossed, abs(1.F - ratio), 2.F));
}

/// Near a silhouette a shading normal can face away from the rays.
Vec3 facing(const Vec3& normal, const Vec3& direction) { return kept_towards(normal, -direction); }

/// Meeting a surface's back is not enough, as a mesh may be inside out. The solid must lie behind the rays as well.
Mask come_from_inside(const Shading& at, Mask lanes) {
  lanes &= at.surface.from_behind();
  if (!any(lanes)) return lanes;
  const Segments back{at.surface.start_towards(at.surface.face_normal), -at.rays.direction};
  return closest_hits(at.pass.world, back, lanes, {.only_body = at.surface.part.body}).part != kNoPart;
}

}  // namespace

Rays reflected_rays(const Shading& at, const Vec3& normal) {
  const Vec3 direction = reflect(at.rays.direction, facing(normal, at.rays.direction));
  return leaving(at.surface, at.rays, kept_towards(direction, at.surface.face_normal), 2.F);
}

Rays refracted_rays(const Shading& at, const Vec3& normal, float ratio) {
  return refracted(at.surface, at.rays, facing(normal, at.rays.direction), ratio);
}

Crossing through_solid(const Shading& at, const Path& path, const Vec3& normal, float ratio, Float spread, Mask lanes) {
  const World& world = at.pass.world;
  Mask inside = come_from_inside(at, lanes);
  Rays rays =
      refracted(at.surface, at.rays, facing(normal, at.rays.direction), select(inside, Float(1 / ratio), ratio));
  rays.spread += spread;
  inside = inside ^ (dot(rays.direction, at.surface.face_normal) < 0.F);
  Float distance_inside = 0.F;
  Hits last{kNoPart, 0, 0.F};

  Mask going = lanes;
  for (int crossing = 0; crossing < kMostCrossings && any(going); ++crossing) {
    const Hits hits = next_hits(at.pass, path, rays, going);
    const Mask found = hits.part != kNoPart;
    distance_inside += select(found & inside, hits.distance, 0.F);
    going = Mask::nowhere();
    for_each_distinct(hits.part, found, [&](int part, Mask group) {
      if (world.parts[part].body != at.surface.part.body) {
        last = {select(group, hits.part, last.part), select(group, hits.triangle, last.triangle),
                select(group, hits.distance, last.distance)};
        return;
      }
      const Facets facets(world, part, filled_in(hits.triangle, group));
      const Surface wall(at.pass, rays, facets, hits.distance, group);
      const Rays next =
          refracted(wall, rays, facing(wall.normal(), rays.direction), select(inside, Float(1 / ratio), ratio));
      inside = inside ^ (group & (dot(next.direction, wall.face_normal) < 0.F));
      rays = {select(group, next.origin, rays.origin), select(group, next.direction, rays.direction),
              select(group, next.width, rays.width), select(group, next.spread, rays.spread)};
      going |= group;
    });
  }
  return {shade_hits(at.pass, path, rays, last, lanes), distance_inside};
}

}  // namespace specula::SPECULA_ISA
