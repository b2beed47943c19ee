#include "render/simd/facets.h"

namespace specula::SPECULA_ISA {

Facets::Facets(const World& world, int part_index, Int triangle_index) : part(part_index), triangle(triangle_index) {
  const Instance& instance = world.instances[world.parts[part].instance];
  const Mesh& mesh = *world.geometries[instance.geometry].mesh;
  const Triangles triangles(mesh, triangle);
  const std::array<Vec3, 3> local = triangles.positions();
  for (int corner = 0; corner < 3; ++corner) corners[corner] = transform_point(instance.world_from_mesh, local[corner]);

  const Vec3 first_side = corners[1] - corners[0], second_side = corners[2] - corners[0];
  const Vec3 area = cross(first_side, second_side);
  const Float area_size = length(area), per_area = select(area_size > 1e-18F, 1.F / area_size, 0.F);
  normal = area * per_area;
  gradients = {cross(second_side, normal) * per_area, cross(normal, first_side) * per_area};

  // Rounding grows with the coordinates, but only its share along the normal can put a point behind its triangle.
  const Vec3 reach =
      max(max(abs(corners[0]), abs(corners[1])), max(abs(corners[2]), abs(Vec3(instance.world_from_mesh[3]))));
  rounding = mul_add(dot(abs(normal), reach), 2e-6F, max_component(reach) * 2e-7F);

  outward = instance.mirrored ? -1.F : 1.F;
  if (mesh.normals.empty()) return;
  const std::array<Vec4, 3> normals = triangles.corners(mesh.normals);
  for (int corner = 0; corner < 3; ++corner) {
    corner_normals[corner] = transform_vector(instance.normal_matrix, normals[corner].xyz);
    if (curved) continue;
    const Float along = dot(corner_normals[corner], normal);
    curved = any(square(along) < 0.999999F * dot(corner_normals[corner], corner_normals[corner]));
    outward = select(along == 0.F, outward, copy_sign(1.F, along));
  }
}

}  // namespace specula::SPECULA_ISA
