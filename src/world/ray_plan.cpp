#include "world/ray_plan.h"

#include <algorithm>

#include "world/bvh.h"
#include "world/material_traits.h"
#include "world/sun_grid.h"

namespace specula {
namespace {

constexpr std::size_t kMostGrids = 4;
/// Beside a BVH, a grid pays for itself from this many pixels for each triangle.
constexpr std::size_t kPixelsToPayForACaster = 4;
/// A grid holds each instance's triangles anew, at about 80 bytes each.
constexpr std::size_t kMostExtraCasters = 1'000'000;
constexpr std::size_t kCastersInACell = 48, kPixelsInACell = 1024;
constexpr std::size_t kPixelsToPayForAThoroughTriangle = 100;

bool surfaces_send_rays(const World& world) {
  const auto sends = [&](const Body& body) {
    const MaterialTraits traits = traits_of(body.material);
    return traits.sends_rays || (traits.looks_up && (body.effects == Effects::traced || !world.probes.empty()));
  };
  return world.scene->image.occlusion > 0 || world.any_part.blended || std::ranges::any_of(world.bodies, sends);
}

}  // namespace

RayPlan plan_rays(const World& world, std::span<const View> views) {
  std::size_t pixels = 0;
  for (const View& view : views) pixels += std::size_t{1} * view.size.x * view.size.y;
  const std::size_t casters = world.instanced_triangles;
  const auto shadow_lamps = std::ranges::count(world.lamps, true, &Lamp::shadows);
  // With far more triangles than pixels, views are traced and not rasterised.
  const bool other_rays = surfaces_send_rays(world) || casters > 2 * pixels;

  std::size_t room = std::min(pixels / kPixelsToPayForACaster, kMostExtraCasters);
  // A grid that takes the BVH's place costs no more than that would.
  if (!other_rays && shadow_lamps == 1) room = std::max(room, world.stored_triangles * 5 / 4);

  RayPlan plan{.cells = std::max({casters / kCastersInACell, pixels / kPixelsInACell, std::size_t{1}}),
               .thorough_bvh = world.stored_triangles * kPixelsToPayForAThoroughTriangle < pixels};
  for (int index = 0; index < std::ssize(world.lamps) && plan.suns.size() < kMostGrids; ++index) {
    const Lamp& lamp = world.lamps[index];
    if (lamp.directional && lamp.shadows && lamp.size == 0 && (plan.suns.size() + 1) * casters <= room)
      plan.suns.push_back(index);
  }
  plan.needs_bvh = other_rays || std::ssize(plan.suns) < shadow_lamps;
  return plan;
}

void give_suns_grids(World& world, const RayPlan& plan) {
  for (const int index : plan.suns) {
    Lamp& sun = world.lamps[index];
    sun.grid = std::make_shared<SunGrid>(SPECULA_DISPATCH(make_sun_grid)(world, sun.towards, plan.cells));
    if (sun.grid->has_crowded_cell && !plan.needs_bvh) world.bvh->of(world);
  }
}

}  // namespace specula
