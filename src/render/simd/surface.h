#pragma once

#include "optics/simd/rays.h"
#include "render/pass.h"
#include "render/simd/facets.h"
#include "world/simd/texturing.h"

namespace specula::SPECULA_ISA {

/// A normal map's answer.
struct Bump {
  Vec3 normal;  ///< In the world.
  Vec2 tilt;    ///< The x and y of the unit normal in tangent space.
};

/// The points where a packet of rays meets one part. Every normal has unit length and is on the rays' side.
class Surface {
 public:
  /// The facets must outlive it.
  Surface(const Pass& pass, const Rays& rays, const Facets& facets, Float distance, Mask active);

  const Part& part;
  const Body& body;
  const Material& material;

  Vec3 position;
  Vec3 face_normal;
  Vec3 smooth_normal;
  Bump bump;    ///< The material's normal map, or the smooth normal where it has none.
  Float width;  ///< Of the rays' cones.
  Texturing texturing;
  Vec4 color;  ///< The material's, its texture's and the vertices' multiplied.

  const Vec3& normal() const { return bump.normal; }
  /// `color` without its texture.
  Vec3 plain_color() const { return texturing.vertex_color.xyz * material.color.value; }
  Bump bump_from(const Map& map, float strength, bool flip_y) const;

  /// How far a ray must start from the triangle so as not to meet it again.
  Float margin() const { return margin_; }
  /// The point to start from in `direction`, on whichever side that is.
  Vec3 start_towards(const Vec3& direction) const {
    return mul_add(face_normal, copy_sign(margin_, dot(direction, face_normal)), position);
  }
  /// Where the rays meet the side that the mesh's normals point away from.
  Mask from_behind() const { return side_ < 0.F; }
  bool is_curved() const { return facets_.curved; }
  /// From the flat triangle up to the smooth surface that its normals describe.
  Vec3 bulge() const;
  /// The angle that the smooth normal turns through in a unit of distance.
  Float curvature() const;

 private:
  Triangles triangles() const { return {*geometry_.mesh, facets_.triangle}; }
  void place_textures(const Barycentric& unclamped, const Vec3& direction);

  const Geometry& geometry_;
  const Instance& instance_;
  const Facets& facets_;
  Barycentric at_;
  Float side_;  ///< 1 where the rays meet the side that the mesh's normals point to, else -1.
  Float margin_;
};

/// The ellipse that a cone of `width` along `direction` marks on a plane, in coordinates with these gradients there.
inline TexturePoint cone_footprint(const Vec2& uv, const Vec3& u_gradient, const Vec3& v_gradient,
                                   const Vec3& direction, Float cosine, Float width) {
  const Float stretch = 1.F / max(abs(cosine), 1e-4F);
  const Vec3 u = u_gradient * width, v = v_gradient * width;
  const Float u_along = dot(u, direction) * stretch, v_along = dot(v, direction) * stretch;
  return {uv, mul_add(u_along, u_along, dot(u, u)), mul_add(u_along, v_along, dot(u, v)),
          mul_add(v_along, v_along, dot(v, v))};
}

}  // namespace specula::SPECULA_ISA
