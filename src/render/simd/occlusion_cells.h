// What tracing the occlusion grid and reading it share.
#pragma once

#include "optics/simd/scattering.h"
#include "render/simd/surface.h"
#include "world/simd/trace.h"

namespace specula::SPECULA_ISA {

/// Points to trace from.
struct Vantage {
  Vec3 origin, normal, face_normal;
};

inline Vantage vantage_of(const Surface& surface) {
  return {surface.start_towards(surface.face_normal), surface.smooth_normal, surface.face_normal};
}

/// Even points of a disc, raised onto the hemisphere, are cosine-weighted directions. Uses every `stride`th.
inline Float trace_hemisphere(const Pass& pass, const Vantage& from, Mask lanes, std::span<const glm::vec2> disc,
                              int stride) {
  const Basis basis(from.normal);
  Float sum = 0.F, count = 0.F;
  for (std::size_t index = 0; index < disc.size(); index += stride) {
    const glm::vec2 point = disc[index];
    const Vec3 direction = basis.to_world({point.x, point.y, std::sqrt(1 - glm::dot(point, point))});
    const Mask above = lanes & (dot(direction, from.face_normal) > 0.F);
    const Segments rays{from.origin, direction, 0.F, pass.world.scene->image.occlusion, false};
    sum += select(above, dot(transmittance(pass.world, rays, above, pass.presence), Vec3(1.F / 3)), 0.F);
    count += select(above, Float(1.F), 0.F);
  }
  return select(count > 0.F, sum / count, 1.F);
}

struct Cells {
  Vec3 position, normal;
  Float openness, width;
};

inline Cells read_cells(const OcclusionMap& map, Int x, Int y) {
  const PerLane<std::int32_t> index = (clamp(y, 0, map.size.y - 1) * map.size.x + clamp(x, 0, map.size.x - 1)).values();
  const Vec4 first = gather_records([&](int lane) { return &map.cells[index[lane]].position.x; });
  const Vec4 second = gather_records([&](int lane) { return &map.cells[index[lane]].normal.x; });
  return {first.xyz, second.xyz, first.w, second.w};
}

inline Float signed_width(const Surface& surface) {
  return std::holds_alternative<Ground>(surface.material.type) ? -surface.width : surface.width;
}

/// From 0 to 1: how well the cells speak for some points.
inline Float likeness(const Cells& cells, const Cells& points) {
  const Float off_the_plane = abs(dot(cells.position - points.position, points.normal + cells.normal) / cells.width);
  const Float alike =
      saturate(mul_add(dot(cells.normal, points.normal), 1.5F, -0.5F)) * saturate(1.F - 0.3F * off_the_plane);
  return select((cells.width < 0.F) ^ (points.width < 0.F), 0.F, square(alike));
}

}  // namespace specula::SPECULA_ISA
