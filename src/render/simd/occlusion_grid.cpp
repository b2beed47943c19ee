// Ambient occlusion changes slowly, so it is traced on a coarse grid. The cells of each 3 x 3 group share out one set
// of directions, and a blur of that size, which stays on its surface, joins them again without noise.
#include <tbb/parallel_for.h>

#include "optics/disc_points.h"
#include "render/simd/first_hits.h"
#include "render/simd/occlusion_cells.h"
#include "world/material_traits.h"

namespace specula {
namespace SPECULA_ISA {
namespace {

constexpr int kGroup = 3, kRaysPerCell = 16;
constexpr int kCellsOnShortSide = 256;

/// The view looks through the back of a one-sided face. What lies right behind that must not go black under it.
Mask is_decal_behind_a_culled_face(const Pass& pass, const Vantage& from, const Vec3& view_direction, Mask lanes) {
  if (!pass.world.any_part.one_sided || !any(lanes)) return Mask::nowhere();
  const Segments to_the_eye{from.origin, -view_direction, 0.F, 0.1F * pass.world.scene->image.occlusion};
  return max_component(transmittance(pass.world, to_the_eye, lanes, pass.presence)) == 0.F;
}

/// Traces the cells of one row that have the same place in their groups, so that their rays run side by side.
void trace_cells(const Pass& pass, OcclusionMap& map, int first_x, int y) {
  static const std::vector<glm::vec2> directions = disc_points(kGroup * kGroup * kRaysPerCell);
  const RaySource source(pass.view);
  const Int x = Int::iota() * kGroup + first_x;
  const Mask inside = x < map.size.x;
  const auto spacing = static_cast<float>(map.spacing);
  Rays rays = source.through(Vec2{to_float(x) + 0.5F, y + 0.5F} * spacing, spacing);
  Hits hits = first_hits(pass, source, rays, inside);

  Mask found = Mask::nowhere();
  Vantage from{Vec3(0.F), Vec3(0.F), Vec3(0.F)};
  Float width = 0.F;
  for (int bounces = pass.bounces;; ++bounces) {
    Mask reflected = Mask::nowhere();
    for_each_distinct(hits.part, hits.part != kNoPart, [&](int part, Mask lanes) {
      const Facets facets(pass.world, part, filled_in(hits.triangle, lanes));
      const Surface surface(pass, rays, facets, hits.distance, lanes);
      const Vantage own = vantage_of(surface);
      // With no surface to darken, a mirror gives its cells to what it shows.
      const bool looks_on =
          surface.part.mirror && is_perfect_mirror(surface.material) && bounces < pass.world.scene->image.depth;
      (looks_on ? reflected : found) |= lanes;
      from = {select(lanes, own.origin, from.origin), select(lanes, own.normal, from.normal),
              select(lanes, own.face_normal, from.face_normal)};
      width = select(lanes, signed_width(surface), width);
    });
    if (!any(reflected)) break;
    rays = {from.origin, reflect(rays.direction, from.face_normal), abs(width), rays.spread};
    hits = closest_hits(pass.world, {rays.origin, rays.direction}, reflected, {pass.first_presence});
  }
  from.normal = select(found, from.normal, Vec3(0.F));

  const std::span<const glm::vec2> own_share = std::span(directions).subspan(y % kGroup * kGroup + first_x % kGroup);
  const Mask to_trace = found & ~is_decal_behind_a_culled_face(pass, from, rays.direction, found);
  const Float open = any(to_trace) ? trace_hemisphere(pass, from, to_trace, own_share, kGroup * kGroup) : 1.F;

  for_each_lane(inside, [&](int lane) {
    map.cells[y * map.size.x + x[lane]] = {from.origin[lane], open[lane], from.normal[lane], width[lane]};
  });
}

/// Over 3 x 3 cells, `stride` apart. Wider strides are for flat surfaces alone, which show the least unevenness, and
/// they keep contact shadows.
void blur(OcclusionMap& map, int stride) {
  const float contrast = stride == 1 ? 0 : 10, least_agreement = stride == 1 ? 0 : 0.99F;
  Buffer<float> blurred(map.cells.size());
  tbb::parallel_for(0, map.size.y, [&](int y) {
    for (int first = 0; first < map.size.x; first += kLanes) {
      const Int x = Int::iota() + first;
      const Cells centre = read_cells(map, x, y);
      Float sum = centre.openness * 1e-6F, total = 1e-6F;

      for (int offset = 0; offset < kGroup * kGroup && any(centre.width != 0.F); ++offset) {
        const Cells other = read_cells(map, x + (offset % kGroup - 1) * stride, y + (offset / kGroup - 1) * stride);
        const Float weight = select(dot(other.normal, centre.normal) > least_agreement, likeness(other, centre), 0.F) *
                             saturate(2.F - abs(other.openness - centre.openness) * contrast);
        sum = mul_add(other.openness, weight, sum);
        total += weight;
      }
      std::copy_n((sum / total).values().begin(), std::min(kLanes, map.size.x - first),
                  &blurred[y * map.size.x + first]);
    }
  });
  tbb::parallel_for(std::size_t{0}, blurred.size(),
                    [&](std::size_t cell) { map.cells[cell].openness = blurred[cell]; });
}

}  // namespace
}  // namespace SPECULA_ISA

template <>
OcclusionMap trace_occlusion<kIsa>(const Pass& pass) {
  using namespace SPECULA_ISA;
  OcclusionMap map{.spacing = std::max(2, std::min(pass.view.size.x, pass.view.size.y) / kCellsOnShortSide)};
  map.size = (pass.view.size - 1) / map.spacing + 1;
  map.cells.resize(std::size_t{1} * map.size.x * map.size.y);
  tbb::parallel_for(0, map.size.y, [&](int y) {
    for (int start = 0; start < map.size.x; start += kGroup * kLanes) {
      for (int place = 0; place < kGroup; ++place) trace_cells(pass, map, start + place, y);
    }
  });
  for (const int stride : {1, 2, 3}) blur(map, stride);
  return map;
}

}  // namespace specula
