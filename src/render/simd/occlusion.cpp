// Ambient occlusion changes slowly, so it is traced on a coarse grid. The cells of each 3 x 3 group share out one set
// of directions, and a blur of that size, which stays on its surface, joins them again without noise.
#include "render/simd/occlusion.h"

#include <tbb/parallel_for.h>

#include "optics/disc_points.h"
#include "optics/simd/scattering.h"
#include "render/simd/first_hits.h"

namespace specula {
namespace SPECULA_ISA {
namespace {

constexpr int kGroup = 3, kRaysPerCell = 16;
constexpr int kCellsOnShortSide = 256;
/// For points that the grid does not see.
constexpr int kRaysAlone = 48;

/// Points to trace from.
struct Vantage {
  Vec3 origin, normal, face_normal;
};

Vantage vantage_of(const Surface& surface) {
  return {surface.start_towards(surface.face_normal), surface.smooth_normal, surface.face_normal};
}

/// Even points of a disc, raised onto the hemisphere, are cosine-weighted directions. Uses every `stride`th.
Float trace_hemisphere(const Pass& pass, const Vantage& from, Mask lanes, std::span<const glm::vec2> disc, int stride) {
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

Cells read_cells(const OcclusionMap& map, Int x, Int y) {
  const PerLane<std::int32_t> index = (clamp(y, 0, map.size.y - 1) * map.size.x + clamp(x, 0, map.size.x - 1)).values();
  const Vec4 first = gather_records([&](int lane) { return &map.cells[index[lane]].position.x; });
  const Vec4 second = gather_records([&](int lane) { return &map.cells[index[lane]].normal.x; });
  return {first.xyz, second.xyz, first.w, second.w};
}

Float signed_width(const Surface& surface) {
  return std::holds_alternative<Ground>(surface.material.type) ? -surface.width : surface.width;
}

/// From 0 to 1: how well the cells speak for some points.
Float likeness(const Cells& cells, const Cells& points) {
  const Float off_the_plane = abs(dot(cells.position - points.position, points.normal + cells.normal) / cells.width);
  const Float alike =
      saturate(mul_add(dot(cells.normal, points.normal), 1.5F, -0.5F)) * saturate(1.F - 0.3F * off_the_plane);
  return select((cells.width < 0.F) ^ (points.width < 0.F), 0.F, square(alike));
}

/// A mirror with no surface of its own to darken gives its cells to what it shows.
bool is_perfect_mirror(const Surface& surface) {
  const auto* mirror = std::get_if<Mirror>(&surface.material.type);
  return surface.part.mirror && mirror != nullptr && mirror->share.amount.value == 1 && !mirror->share.amount.map &&
         !mirror->share.fresnel;
}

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
      const bool looks_on = is_perfect_mirror(surface) && bounces < pass.world.scene->image.depth;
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

/// Fills in `open` from the cells round the pixels where a view sees the points, and says where they knew.
Mask read_map(const OcclusionMap& map, const glm::mat4& pixel_from_world, const Surface& surface, Float& open) {
  const Projected seen = project(pixel_from_world, surface.position);
  const Vec2 cell = seen.pixel() * (1.F / map.spacing) - Vec2{0.5F, 0.5F};
  const Vec2 corner{floor(clamp(cell.x, -2.F, map.size.x + 1.F)), floor(clamp(cell.y, -2.F, map.size.y + 1.F))};
  const Vec2 inside = cell - corner;

  Float sum = 0.F, total = 0.F;
  for (int tap = 0; tap < 4; ++tap) {
    const Cells cells = read_cells(map, to_int(corner.x) + tap % 2, to_int(corner.y) + tap / 2);
    const Float share = (tap % 2 == 0 ? 1.F - inside.x : inside.x) * (tap / 2 == 0 ? 1.F - inside.y : inside.y);
    const Float weight =
        (share + 1e-3F) * likeness(cells, {surface.position, surface.smooth_normal, 0.F, signed_width(surface)});
    sum = mul_add(cells.openness, weight, sum);
    total += weight;
  }
  const Mask on_the_grid = (seen.w > 0.F) & (max(abs(inside.x - 0.5F), abs(inside.y - 0.5F)) <= 0.5F);
  const Mask known = on_the_grid & (total > 1e-5F);
  open = select(known, sum / total, open);
  return known;
}

}  // namespace

Float traced_openness(const Shading& at) {
  const Surface& surface = at.surface;
  Float open = 1.F;
  // The grid looks through panes.
  if (surface.part.opacity.tinting || surface.part.opacity.blended) return open;
  Mask known = read_map(*at.pass.occlusion, at.pass.pixel_from_world, surface, open);
  if (at.path.view != nullptr && !at.in_first_view()) {
    known |= read_map(*at.pass.occlusion, at.path.view->pixel_from_world(), surface, open);
  }

  const Mask alone = at.active & ~known & (at.path.weight > 0.05F);
  if (!any(alone) || at.path.scattered) return open;

  // What the grid's own view missed is thin, and what a wide cone sees is small. Neither shows the steps of a few rays.
  static const std::vector<glm::vec2> many = disc_points(kRaysAlone), few = disc_points(kRaysAlone / 8);
  const Mask tiny = at.in_first_view() ? alone : alone & (surface.width * 64.F > at.pass.world.scene->image.occlusion);
  for (const auto& [lanes, directions] : {std::pair(tiny, &few), std::pair(alone & ~tiny, &many)}) {
    if (any(lanes)) open = select(lanes, trace_hemisphere(at.pass, vantage_of(surface), lanes, *directions, 1), open);
  }
  return open;
}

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
