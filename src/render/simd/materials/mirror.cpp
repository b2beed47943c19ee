#include "optics/simd/scattering.h"
#include "render/simd/bending.h"
#include "render/simd/materials/diffuse.h"
#include "render/simd/materials/distortion.h"

namespace specula::SPECULA_ISA {
namespace {

Radiance read_picture(const Shading& at, const MirrorPicture& picture, const Vec3& point) {
  const Vec2 pixel = project(picture.pixel_from_world, point).pixel();
  const TexturePoint place = cone_footprint({pixel.x * (1 / picture.size.x), 1.F - pixel.y * (1 / picture.size.y)},
                                            picture.u_gradient, picture.v_gradient, at.rays.direction,
                                            dot(at.rays.direction, at.surface.face_normal), at.surface.width);
  return {sample(picture.texture, place, at.active).xyz};
}

/// The side that is seen stands a hair off the plane. The eye is reflected in that, so that the rays start on it.
View view_in(const Shading& at, int mirror) {
  return reflected_view(*at.path.view,
                        {at.surface.position[first_lane(at.active)], at.pass.world.mirrors[mirror].plane.normal});
}

/// The mirror's view, evaluated at just the points where the mirror is seen.
Radiance mirror_view_at(const Mirror& material, const Shading& at, int mirror, Float share) {
  const Surface& surface = at.surface;
  const FlatMirror& flat = at.pass.world.mirrors[mirror];
  const View view = view_in(at, mirror);
  const RaySource source(view);

  Vec3 point = surface.position;
  Float detail = 0.F;
  if (surface.material.normal_map) {
    const Vec2 offset = distortion_offset(at, source, material.distortion);
    point = onto_plane(surface, source, source.shifted(point, offset));
    point = mix(surface.position, point, clear_share(at, point, at.active));
    detail = detail_of_offset(offset);
  }

  const auto picture = at.pass.mirror_pictures.find(mirror);
  if (at.in_first_view() && picture != at.pass.mirror_pictures.end()) {
    return read_picture(at, picture->second, point) + Radiance{.detail = detail};
  }

  Rays rays{point, source.direction_at(point), surface.width, at.rays.spread};
  const Float lift = material.near_offset + static_cast<float>(flat.standoff);
  rays.origin = material.near_offset == 0 ? mul_add(surface.face_normal, lift, point)
                                          : rays.at(lift / max(dot(rays.direction, surface.face_normal), 1e-6F));
  Path path = at.path.bounced(share, &view);
  const PassedBody itself{surface.part.body};
  if (material.near_offset < 0) path.passed = &itself;
  return follow(at.pass, path, rays, at.active);
}

}  // namespace

Radiance shade(const Mirror& mirror, const Shading& at) {
  const Surface& surface = at.surface;
  const Share& share = mirror.share;
  const Float amount =
      share.fresnel ? schlick(head_on_reflectance(share.ior), at.facing(surface.normal())) : share.amount.value;
  return over_diffuse(at, share.tint, amount * surface.texturing.mask(share.amount), [&](Float kept) {
    const bool has_view = surface.part.mirror && at.path.view != nullptr;
    if (has_view && surface.body.effects == Effects::raster)
      return mirror_view_at(mirror, at, *surface.part.mirror, kept);
    // Rays off a plain flat mirror are still those of a view.
    const bool keeps_view = has_view && !surface.material.normal_map;
    const View view = keeps_view ? view_in(at, *surface.part.mirror) : View{};
    return follow(at.pass, at.path.bounced(kept, keeps_view ? &view : nullptr), reflected_rays(at, surface.normal()),
                  at.active);
  });
}

}  // namespace specula::SPECULA_ISA
