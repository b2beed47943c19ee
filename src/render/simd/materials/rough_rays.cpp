#include "render/simd/materials/rough_rays.h"

#include "optics/disc_points.h"
#include "optics/simd/scattering.h"
#include "render/simd/bending.h"

namespace specula::SPECULA_ISA {
namespace {

/// `turn` is how far a ray turns when its facet turns by 1. The count of rays follows the material's roughest, not the
/// packet's, so that neighbours do not change a pixel. `see(facet, spread, path)` traces one ray, whose cone it
/// widens by `spread` to fill the gaps to the others.
template <class See>
Radiance over_facets(const Shading& at, Path path, const Vec3& normal, const Roughness& roughness, float turn,
                     See see) {
  static const std::vector<glm::vec2> few = disc_points(8), many = disc_points(24);
  const Float alpha = square(roughness.here), lobe = alpha * (2 * turn);
  const float widest = roughness.most * roughness.most * 2 * turn;
  if (widest < 0.005F || path.scattered) return see(normal, lobe, path);

  const std::vector<glm::vec2>& disc = widest < 0.05F ? few : many;
  path.scattered = true;
  path.weight *= 1.F / few.size();
  path.view = nullptr;
  const Basis basis(normal);
  Radiance sum;
  Float total = 0.F;
  for (const glm::vec2& point : disc) {
    const Vec3 local = ggx_facet({point.x, point.y}, alpha), facet = basis.to_world(local);
    const Float seen_area = max(at.facing(facet) / local.z, 1e-4F);
    const Radiance light = see(facet, lobe * (2 / std::sqrt(static_cast<float>(disc.size()))), path);
    sum.color = mul_add(light.color, seen_area, sum.color);
    sum.clear = mul_add(light.clear, seen_area, sum.clear);
    total += seen_area;
  }
  return {sum.color / total, sum.clear / total};
}

/// Beer's law.
Vec3 absorption(const Pbr& pbr, Float distance) {
  const glm::vec3 rate = glm::log(glm::max(pbr.attenuation_color, 1e-12F)) / pbr.attenuation_distance;
  const auto left = [&](float per_unit) { return exp(max(distance * per_unit, -60.F)); };
  return rate == glm::vec3(0) ? Vec3(1.F) : Vec3(left(rate.x), left(rate.y), left(rate.z));
}

}  // namespace

Radiance rough_reflection(const Shading& at, const Vec3& normal, const Roughness& roughness, const Vec3& sky,
                          Float share, Mask lanes) {
  return over_facets(at, at.path.bounced(share), normal, roughness, 2,
                     [&](const Vec3& facet, Float spread, const Path& path) {
                       Rays rays = reflected_rays(at, facet);
                       rays.spread += spread;
                       const Hits hits = next_hits(at.pass, path, rays, lanes);
                       const Mask found = hits.part != kNoPart;
                       return select(found, shade_hits(at.pass, path, rays, hits, found), Radiance::shaded(sky));
                     });
}

Radiance rough_transmission(const Shading& at, const Pbr& pbr, const Roughness& roughness, Float share, Mask lanes) {
  const Surface& surface = at.surface;
  const Vec3& normal = surface.normal();
  Path through = at.path.continued(share);
  if (pbr.thickness.value > 0 && !surface.body.sheet) {
    const float ratio = 1 / std::max(pbr.ior, 1.F);
    through.view = nullptr;
    return over_facets(at, through, normal, roughness, 1 / ratio - 1,
                       [&](const Vec3& facet, Float spread, const Path& path) {
                         const Crossing crossing = through_solid(at, path, facet, ratio, spread, lanes);
                         return crossing.light * absorption(pbr, crossing.distance_inside);
                       });
  }

  // A thin wall's lobe is its reflection's, mirrored to the far side, and it vanishes as the index nears 1.
  const float bend = std::clamp(2 * pbr.ior - 2, 0.F, 1.F);
  const Radiance light = over_facets(at, through, normal, {roughness.here * bend, roughness.most * bend}, 2,
                                     [&](const Vec3& facet, Float spread, const Path& path) {
                                       const Vec3 direction = reflect(reflect(at.rays.direction, facet), normal);
                                       const Mask onward = dot(direction, surface.face_normal) < 0.F;
                                       return look_through(at, path, select(onward, direction, at.rays.direction),
                                                           at.rays.spread + spread, lanes);
                                     });
  return light * absorption(pbr, surface.texturing.value(pbr.thickness));
}

}  // namespace specula::SPECULA_ISA
