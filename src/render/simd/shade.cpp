#include "render/simd/shade.h"

#include "render/simd/sky.h"

namespace specula::SPECULA_ISA {
namespace {

/// A quarter of an 8-bit step, in the middle of the range.
constexpr float kFaintest = 1.F / 1024;
/// It bounds the stack.
constexpr int kMostLayers = 128;

Radiance shade_material(const Shading& at) {
  const Material& material = at.surface.material;
  Radiance light = std::visit([&](const auto& type) { return shade(type, at); }, material.type);
  if (material.emission.value == glm::vec3(0)) return light;
  const Vec3 emission = at.surface.texturing.value(material.emission);
  // Straight alpha can carry light only where it covers.
  light.clear *= saturate(1.F - max_component(emission));
  return light + Radiance::shaded(emission, material.emission.value);
}

Radiance shade_blended(const Shading& at) {
  const Float alpha = saturate(at.surface.color.w * at.surface.texturing.value(at.surface.material.alpha));
  Radiance light;
  if (const Mask covered = at.active & (alpha > 0.F); any(covered)) {
    Path path = at.path;
    path.weight *= alpha;
    light = select(covered, shade_material({at.pass, path, at.rays, at.surface, covered}) * Vec3(alpha), light);
  }
  if (const Mask open = at.active & (alpha < 1.F); any(open)) {
    const Radiance behind = look_through(at, at.path.continued(1.F - alpha), at.rays.direction, at.rays.spread, open);
    light = select(open, light + behind * Vec3(1.F - alpha), light);
  }
  return light;
}

/// Unlike for neighbouring indices, so that the edge between two parts is a jump in detail whatever their colours.
float mark_of(int part) { return static_cast<float>((part + 1U) * 0x9E3779B9U >> 8U) / (1U << 24U); }

}  // namespace

Radiance shade_part(const Pass& pass, const Path& path, const Rays& rays, int part, Int triangle, Float distance,
                    Mask active) {
  FacetMemory own;
  FacetMemory& memory = path.memories.empty() ? own : path.memories.front();
  const Surface surface(pass, rays, memory.recall(pass.world, part, filled_in(triangle, active)), distance, active);
  const Shading at{pass, path, rays, surface, active};
  return surface.part.opacity.blended ? shade_blended(at) : shade_material(at);
}

Radiance shade_hits(const Pass& pass, const Path& path, const Rays& rays, const Hits& hits, Mask active) {
  Radiance light;
  for_each_distinct(hits.part, active, [&](int part, Mask lanes) {
    Radiance seen = part == kNoPart ? background(pass, path, rays)
                                    : shade_part(pass, path, rays, part, hits.triangle, hits.distance, lanes);
    seen.detail += mark_of(part);
    light = select(lanes, seen, light);
  });
  return light;
}

Hits next_hits(const Pass& pass, const Path& path, const Rays& rays, Mask active, const Float* layers_done) {
  const Mask lanes = active & (path.weight > kFaintest);
  if (path.bounces > pass.world.scene->image.depth || path.layers > kMostLayers || !any(lanes))
    return {kNoPart, 0, 0.F};
  return closest_hits(pass.world, {rays.origin, rays.direction, 0.F, kNoEnd, path.view != nullptr}, lanes,
                      {pass.presence, path.passed, layers_done});
}

Radiance look_through(const Shading& at, const Path& path, const Vec3& direction, Float spread, Mask lanes) {
  const Surface& surface = at.surface;
  const Float past_the_surface = 3.F * surface.margin() / max(-dot(direction, surface.face_normal), 1e-3F);
  return follow(at.pass, path, {surface.start_towards(surface.face_normal), direction, surface.width, spread}, lanes,
                &past_the_surface);
}

}  // namespace specula::SPECULA_ISA
