#include "render/simd/surface.h"

namespace specula::SPECULA_ISA {
namespace {

/// A merged sample may lie just off its triangle. This brings it back to within `slack` of the triangle's own size.
Barycentric clamped(const Barycentric& at, float slack) {
  const auto limit = [&](Float weight) { return clamp(weight, -slack, 1 + 2 * slack); };
  const Float second = limit(at.x), third = limit(at.y), first = limit(1.F - at.x - at.y);
  return Barycentric{second, third} * (1.F / max(first + second + third, 1.F));
}

/// The 8-bit value 128 is exactly flat.
Vec3 decode_normal(const MipChain& texture, const Vec3& stored) {
  if (!std::holds_alternative<Bitmap>(*texture.levels[0])) return stored * 2.F - Vec3(1.F);
  return stored * (255.F / 127) - Vec3(128.F / 127);
}

}  // namespace

Surface::Surface(const Pass& pass, const Rays& rays, const Facets& facets, Float distance, Mask active)
    : part(pass.world.parts[facets.part]),
      body(pass.world.bodies[part.body]),
      material(*body.material),
      width(rays.width_at(distance)),
      geometry_(pass.world.geometry_of(part)),
      instance_(pass.world.instances[part.instance]),
      facets_(facets),
      margin_(facets.rounding) {
  const Float approach = dot(facets.normal, rays.direction), turn = copy_sign(1.F, -approach);
  face_normal = facets.normal * turn;
  if (any(approach == 0.F)) face_normal = select(approach == 0.F, -rays.direction, face_normal);

  const Vec3 on_ray = rays.at(distance), from_corner = on_ray - facets.corners[0];
  position = mul_add(facets.normal, -dot(from_corner, facets.normal), on_ray);
  const Barycentric unclamped{dot(from_corner, facets.gradients[0]), dot(from_corner, facets.gradients[1])};
  at_ = unclamped;
  Barycentric normal_at = unclamped;
  if (any(active & ~(min(min(at_.x, at_.y), 1.F - at_.x - at_.y) >= 0.F))) {
    at_ = clamped(unclamped, 0);
    normal_at = clamped(unclamped, 0.5F);
    // The neighbouring triangle may rise above this one's plane, though by no more than merging allows.
    const Vec3 overhang = position - interpolate(facets.corners[0], facets.corners[1], facets.corners[2], at_);
    margin_ += min(0.4F * length(overhang), width);
  }

  if (facets.curved) {
    const Vec3 normal =
        interpolate(facets.corner_normals[0], facets.corner_normals[1], facets.corner_normals[2], normal_at);
    const Float size = length(normal);
    side_ = copy_sign(1.F, dot(normal, face_normal));
    smooth_normal = select(size > 1e-12F, normal * (side_ / size), face_normal);
  } else {
    side_ = facets.outward * turn;
    smooth_normal = face_normal;
  }

  texturing.textures = &pass.captures.textures;
  texturing.active = active;
  texturing.vertex_color = vertex_color_at(*geometry_.mesh, triangles(), at_);
  if (body.textured) place_textures(unclamped, rays.direction);
  color = texturing.color(material);
  bump = material.normal_map ? bump_from(*material.normal_map, material.normal_strength, material.normal_flip_y)
                             : Bump{smooth_normal, {0.F, 0.F}};
}

void Surface::place_textures(const Barycentric& unclamped, const Vec3& direction) {
  const Barycentric at{clamp(unclamped.x, -8.F, 8.F), clamp(unclamped.y, -8.F, 8.F)};
  for (int set = 0; set < 2; ++set) {
    texturing.points[set] = {{0.F, 0.F}};
    if (geometry_.mesh->uvs[set].empty()) continue;
    const std::array<Vec4, 3> uvs = triangles().corners(geometry_.mesh->uvs[set]);
    const Vec3 first = uvs[1].xyz - uvs[0].xyz, second = uvs[2].xyz - uvs[0].xyz, uv = interpolate(uvs, at).xyz;
    texturing.points[set] =
        cone_footprint({uv.x, uv.y}, mul_add(facets_.gradients[0], first.x, facets_.gradients[1] * second.x),
                       mul_add(facets_.gradients[0], first.y, facets_.gradients[1] * second.y), direction,
                       dot(direction, face_normal), width);
  }
}

Bump Surface::bump_from(const Map& map, float strength, bool flip_y) const {
  const Attribute<glm::vec4>& tangents = geometry_.tangents(map.uv_set);
  if (tangents.empty()) return {smooth_normal, {0.F, 0.F}};
  const Vec3 stored =
      decode_normal(texturing.textures->get(map, TextureUse::normal), texturing.sample(map, TextureUse::normal).xyz);
  // A map that is turned or mirrored on the mesh has its slopes turned with it.
  const auto axis = [&](int row) {
    const glm::vec2 gradient(map.transform[0][row], map.transform[1][row]);
    return gradient * (strength / std::max(glm::length(gradient), 1e-30F));
  };
  const glm::vec2 x_axis = axis(0), y_axis = flip_y ? -axis(1) : axis(1);
  const Vec3 local = normalize({mul_add(stored.x, x_axis.x, stored.y * y_axis.x),
                                mul_add(stored.x, x_axis.y, stored.y * y_axis.y), max(stored.z, 1e-3F)});

  const Vec4 along_u = interpolate(triangles().corners(tangents), at_);
  const Vec3 tangent = normalize(transform_vector(glm::mat3(instance_.world_from_mesh), along_u.xyz)) * side_;
  const Vec3 bitangent =
      cross(smooth_normal, tangent) * copy_sign(1.F, along_u.w * side_ * (instance_.mirrored ? -1.F : 1.F));
  return {normalize(mul_add(tangent, local.x, mul_add(bitangent, local.y, smooth_normal * local.z))),
          {local.x, local.y}};
}

// Each corner's normal gives a plane that touches the smooth surface. The point moves to a mix of its images in those
// planes that it lies below (Hanika, "Hacking the Shadow Terminator").
Vec3 Surface::bulge() const {
  Vec3 sum(0.F);
  if (!facets_.curved) return sum;
  const std::array<Float, 3> weights{1.F - at_.x - at_.y, at_.x, at_.y};
  for (int corner = 0; corner < 3; ++corner) {
    const Vec3 normal = facets_.corner_normals[corner] * side_;
    const Float below = max(dot(facets_.corners[corner] - position, normal), 0.F) / max(dot(normal, normal), 1e-30F);
    sum = mul_add(normal, below * weights[corner], sum);
  }
  return sum;
}

Float Surface::curvature() const {
  if (!facets_.curved) return 0.F;
  const auto normal = [&](int corner) { return normalize(facets_.corner_normals[corner]); };
  const Vec3 base = normal(0), first = normal(1) - base, second = normal(2) - base;
  const Float squares = dot(first, first) * dot(facets_.gradients[0], facets_.gradients[0]) +
                        dot(second, second) * dot(facets_.gradients[1], facets_.gradients[1]) +
                        2.F * dot(first, second) * dot(facets_.gradients[0], facets_.gradients[1]);
  return sqrt(clamp(squares * 0.5F, 0.F, 1e30F));
}

}  // namespace specula::SPECULA_ISA
