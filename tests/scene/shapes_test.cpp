#include "scene/shapes.h"

#include <tbb/task_arena.h>

#include <map>
#include <numbers>

#include "scene/loading.h"
#include "scene/mesh_bounds.h"
#include "scene/normals.h"

namespace specula {
namespace {

using glm::vec3;
using Kind = Shape::Kind;
constexpr double kPi = std::numbers::pi;

TEST(Shapes, solids_are_closed_and_hold_their_volume) {
  for (const auto& [kind, volume] : std::map<Kind, double>{{Kind::box, 1},
                                                           {Kind::sphere, kPi / 6},
                                                           {Kind::cylinder, kPi / 4},
                                                           {Kind::torus, 2 * kPi * kPi * 0.45 * 0.05 * 0.05}}) {
    const Mesh mesh = tessellate({kind}, 92);
    std::map<std::array<float, 6>, int> edges;
    double sum = 0;
    for (const glm::uvec3& t : mesh.triangles) {
      sum += glm::determinant(glm::dmat3(mesh.positions[t.x], mesh.positions[t.y], mesh.positions[t.z])) / 6;
      for (int k = 0; k < 3; ++k) {
        const vec3 a = mesh.positions[t[k]], b = mesh.positions[t[(k + 1) % 3]];
        ++edges[{a.x, a.y, a.z, b.x, b.y, b.z}];
        --edges[{b.x, b.y, b.z, a.x, a.y, a.z}];
      }
    }
    EXPECT_NEAR(sum / volume, 1, 0.01);
    EXPECT_TRUE(std::ranges::all_of(edges, [](const auto& edge) { return edge.second == 0; }));
  }
}

TEST(Shapes, normals_and_uvs_run_with_the_faces_and_bounds_are_true) {
  for (int kind = 0; kind <= static_cast<int>(Kind::torus); ++kind) {
    const Mesh mesh = tessellate({Kind{kind}}, 32);
    for (const glm::uvec3& t : mesh.triangles) {
      const auto& at = mesh.positions;
      const auto& uv = mesh.uvs[0].values;
      ASSERT_GT(glm::dot(glm::normalize(glm::cross(at[t.y] - at[t.x], at[t.z] - at[t.x])), mesh.normals.values[t.x]),
                0.9);
      ASSERT_GT(glm::determinant(glm::mat2(uv[t.y] - uv[t.x], uv[t.z] - uv[t.x])), 0);
    }
    EXPECT_THAT(bounds_of(mesh).high, IsNear(bounds_of(Shape{Kind{kind}}).high));
  }
}

TEST(Shapes, a_planes_v_runs_along_minus_z) {
  const Mesh plane = tessellate({Kind::plane}, 4);
  for (std::size_t index = 0; index < 4; ++index) {
    const glm::vec2 uv = plane.uvs[0].values[index];
    EXPECT_EQ(plane.positions[index], vec3(uv.x - 0.5, 0, 0.5 - uv.y));
  }
}

TEST(Normals, a_box_is_flat_unless_it_is_smoothed) {
  const Mesh box = tessellate({Kind::box}, 4);
  EXPECT_TRUE(make_normals(box, Creases::kept).empty());
  const Attribute<vec3> smooth = make_normals(box, Creases::smoothed);
  for (std::size_t index = 0; index < box.positions.size(); ++index) {
    EXPECT_THAT(smooth.values[index], IsNear(glm::normalize(box.positions[index])));
  }
}

TEST(Normals, a_cylinder_keeps_its_rims_and_loses_its_seam) {
  const Mesh cylinder = tessellate({Kind::cylinder}, 256);
  const Attribute<vec3> made = make_normals(cylinder, Creases::kept);
  for (std::size_t corner = 0; corner < 3 * cylinder.triangles.size(); ++corner) {
    const vec3 normal = made.values[cylinder.corners_of(made)[corner / 3][corner % 3]];
    ASSERT_THAT(normal, IsNear(cylinder.normals.values[cylinder.triangles[corner / 3][corner % 3]]));
  }
}

TEST(Normals, a_huge_creased_fan_is_the_same_for_any_thread_count) {
  constexpr std::uint32_t kSides = 100'000;
  Mesh cone{.positions = {vec3(0, 3, 0)}};
  for (std::uint32_t side = 0; side < kSides; ++side) {
    cone.positions.emplace_back(std::sin(2 * kPi * side / kSides), 0, std::cos(2 * kPi * side / kSides));
    cone.triangles.emplace_back(0, side + 1, (side + 1) % kSides + 1);
  }
  const Attribute<vec3> many = make_normals(cone, Creases::kept);
  const Attribute<vec3> one = tbb::task_arena(1).execute([&] { return make_normals(cone, Creases::kept); });
  EXPECT_TRUE(one.values == many.values && one.corners == many.corners);
  EXPECT_GT(glm::dot(many.values[cone.corners_of(many)[kSides / 4].x], glm::normalize(vec3(3, 1, 0))), 0.98);
}

TEST(MeshBounds, recentring_moves_the_origin_and_not_the_mesh) {
  Mesh mesh = tessellate({Kind::box}, 4);
  for (vec3& position : mesh.positions) position.x += 1000;
  bound_parts(mesh);
  recentre(mesh);
  EXPECT_EQ(mesh.origin, glm::dvec3(1000, 0, 0));
  EXPECT_EQ(bounds_of(mesh).low, glm::dvec3(999.5, -0.5, -0.5));
}

}  // namespace
}  // namespace specula
