#include "render/simd/occlusion.h"

#include "optics/disc_points.h"
#include "render/simd/occlusion_cells.h"

namespace specula::SPECULA_ISA {
namespace {

/// For points that the grid does not see.
constexpr int kRaysAlone = 48;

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

}  // namespace specula::SPECULA_ISA
