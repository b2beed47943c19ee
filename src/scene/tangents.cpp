// MikkTSpace's rule: corners with the same position, normal, UV and handedness share one tangent, which is the mean of
// their triangles' tangents, each laid flat against the normal and weighted by the corner's angle.
#include "scene/tangents.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "scene/corner_normal.h"
#include "scene/vertex_fans.h"

namespace specula {
namespace {

struct Corner {
  std::uint32_t number;
  glm::vec3 normal;
  glm::vec2 uv;
  float handedness;
  glm::dvec3 weighted_tangent;

  /// What corners at one position must have in common to share a tangent.
  std::array<float, 6> identity() const { return {uv.x, uv.y, handedness, normal.x, normal.y, normal.z}; }
};

glm::dvec3 laid_flat(const glm::dvec3& vector, const glm::dvec3& normal) {
  return unit_or_zero(vector - normal * glm::dot(normal, vector));
}

Corner measure_corner(const Mesh& mesh, const Attribute<glm::vec2>& uvs, std::uint32_t number) {
  const std::uint32_t triangle = number / 3;
  const auto position = [&](int on) { return glm::dvec3(mesh.positions[mesh.triangles[triangle][(number + on) % 3]]); };
  const auto uv = [&](int on) { return glm::dvec2(uvs.values[mesh.corners_of(uvs)[triangle][(number + on) % 3]]); };
  const glm::dvec3 first = position(1) - position(0), second = position(2) - position(0);
  const glm::dvec2 first_uv = uv(1) - uv(0), second_uv = uv(2) - uv(0);
  const double uv_area = first_uv.x * second_uv.y - first_uv.y * second_uv.x;
  const glm::dvec3 along_u = (first * second_uv.y - second * first_uv.y) * glm::sign(uv_area);
  const glm::dvec3 facing = glm::cross(first, second);
  const glm::dvec3 normal = corner_normal(mesh, triangle, static_cast<int>(number % 3));
  const auto cosine = static_cast<float>(glm::dot(laid_flat(first, normal), laid_flat(second, normal)));
  const double angle = std::acos(std::clamp(cosine, -1.F, 1.F));
  return {number, normal, uv(0), uv_area * glm::dot(facing, normal) < 0 ? -1.F : 1.F,
          laid_flat(along_u, normal) * angle};
}

/// Where the UVs have no area, any tangent will do.
glm::vec4 finished(const glm::dvec3& sum, const Corner& corner) {
  const glm::dvec3 across = std::abs(corner.normal.x) < 0.9F ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
  return {glm::vec3(sum == glm::dvec3(0) ? laid_flat(across, corner.normal) : glm::normalize(sum)), corner.handedness};
}

void share_tangents(std::vector<Corner>& fan, Attribute<glm::vec4>& tangents) {
  std::ranges::sort(fan, {}, &Corner::identity);
  for (auto first = fan.begin(), end = first; first != fan.end(); first = end) {
    glm::dvec3 sum(0);
    for (; end != fan.end() && end->identity() == first->identity(); ++end) sum += end->weighted_tangent;
    const glm::vec4 tangent = finished(sum, *first);
    for (auto corner = first; corner != end; ++corner) {
      tangents.values[corner->number] = tangent;
      tangents.corners[corner->number / 3][corner->number % 3] = first->number;
    }
  }
}

}  // namespace

Attribute<glm::vec4> make_tangents(const Mesh& mesh, int uv_set) {
  const VertexFans fans(mesh);
  Attribute<glm::vec4> tangents{Buffer<glm::vec4>(3 * mesh.triangles.size()),
                                Buffer<glm::uvec3>(mesh.triangles.size())};
  tbb::parallel_for(tbb::blocked_range<std::uint32_t>(0, mesh.positions.size()), [&](const auto& vertices) {
    std::vector<std::uint32_t> numbers;
    std::vector<Corner> fan;
    for (std::uint32_t vertex = vertices.begin(); vertex < vertices.end(); ++vertex) {
      fans.gather(vertex, numbers);
      fan.clear();
      for (const std::uint32_t number : numbers) fan.push_back(measure_corner(mesh, mesh.uvs[uv_set], number));
      share_tangents(fan, tangents);
    }
  });
  return tangents;
}

}  // namespace specula
