#include "render/simd/materials/distortion.h"

namespace specula::SPECULA_ISA {

Vec3 onto_plane(const Surface& surface, const RaySource& view, const Vec3& point) {
  const Vec3 direction = view.direction_at(point);
  const Float rise = dot(direction, surface.face_normal);
  const Mask same_way = rise * dot(view.direction_at(surface.position), surface.face_normal) > 1e-10F;
  return select(same_way, mul_add(direction, dot(surface.position - point, surface.face_normal) / rise, point),
                surface.position);
}

Float clear_share(const Shading& at, const Vec3& target, Mask lanes) {
  const Surface& surface = at.surface;
  const PassedBody itself{surface.part.body, at.path.passed};
  const Segments way{surface.start_towards(surface.face_normal), target - surface.position, 0.F, 1.F};
  const Hits hits =
      closest_hits(at.pass.world, way, lanes & (dot(way.direction, way.direction) > 0.F), {at.pass.presence, &itself});
  return select(hits.part == kNoPart, 1.F, 0.9F * hits.distance);
}

}  // namespace specula::SPECULA_ISA
