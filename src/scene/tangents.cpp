// MikkTSpace's rule: corners with the same position, normal, UV and handedness share one tangent, which is the mean of
// their triangles' tangents, each laid flat against the normal and weighted by the corner's angle.
#include "scene/tangents.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <string_view>

namespace specula {
namespace {

struct Corner {
  glm::vec3 normal;
  glm::vec3 weighted_tangent;
  float handedness;
};

/// A corner's number, after a hash of all that decides which corners it shares a tangent with.
struct SortedCorner {
  std::uint64_t identity;
  std::uint32_t number;

  bool operator<(const SortedCorner& other) const {
    return identity != other.identity ? identity < other.identity : number < other.number;
  }
};

glm::dvec3 unit_or_zero(const glm::dvec3& vector) {
  const double length = glm::length(vector);
  return length > 0 ? vector / length : glm::dvec3(0);
}

glm::dvec3 laid_flat(const glm::dvec3& vector, const glm::dvec3& normal) {
  return unit_or_zero(vector - normal * glm::dot(normal, vector));
}

std::uint64_t identity_of(const glm::vec3& position, const glm::vec2& uv, const Corner& corner) {
  std::array values{position.x,      position.y,      position.z,       uv.x, uv.y, corner.normal.x,
                    corner.normal.y, corner.normal.z, corner.handedness};
  for (float& value : values) value += 0.F;  // -0 becomes 0.
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(values.data()), sizeof values});
}

void measure_triangle(const Mesh& mesh, const Attribute<glm::vec2>& uvs, std::uint32_t triangle, Corner* corners,
                      SortedCorner* sorted) {
  const auto position = [&](int corner) { return glm::dvec3(mesh.positions[mesh.triangles[triangle][corner % 3]]); };
  const auto uv = [&](int corner) { return glm::dvec2(uvs.values[mesh.corners_of(uvs)[triangle][corner]]); };
  const glm::dvec3 first = position(1) - position(0), second = position(2) - position(0);
  const glm::dvec2 first_uv = uv(1) - uv(0), second_uv = uv(2) - uv(0);
  const double uv_area = first_uv.x * second_uv.y - first_uv.y * second_uv.x;
  const glm::dvec3 along_u = (first * second_uv.y - second * first_uv.y) * glm::sign(uv_area);
  const glm::dvec3 facing = glm::cross(first, second);
  for (int at = 0; at < 3; ++at) {
    glm::dvec3 normal(0);
    if (!mesh.normals.empty()) normal = mesh.normals.values[mesh.corners_of(mesh.normals)[triangle][at]];
    normal = unit_or_zero(normal == glm::dvec3(0) ? facing : normal);
    const double cosine = glm::dot(laid_flat(position(at + 1) - position(at), normal),
                                   laid_flat(position(at + 2) - position(at), normal));
    corners[at] = {normal, laid_flat(along_u, normal) * std::acos(std::clamp(cosine, -1.0, 1.0)),
                   uv_area * glm::dot(facing, normal) < 0 ? -1.F : 1.F};
    sorted[at] = {identity_of(position(at), uv(at), corners[at]), 3 * triangle + at};
  }
}

/// Where the UVs have no area, any tangent will do.
glm::vec4 finished(const glm::dvec3& sum, const Corner& corner) {
  const glm::dvec3 across = std::abs(corner.normal.x) < 0.9F ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
  return {glm::vec3(sum == glm::dvec3(0) ? laid_flat(across, corner.normal) : glm::normalize(sum)), corner.handedness};
}

}  // namespace

Attribute<glm::vec4> make_tangents(const Mesh& mesh, int uv_set) {
  Buffer<Corner> corners(3 * mesh.triangles.size());
  Buffer<SortedCorner> sorted(corners.size());
  tbb::parallel_for(std::size_t{0}, mesh.triangles.size(), [&](std::size_t triangle) {
    measure_triangle(mesh, mesh.uvs[uv_set], triangle, &corners[3 * triangle], &sorted[3 * triangle]);
  });
  tbb::parallel_sort(sorted.begin(), sorted.end());

  Buffer<std::uint32_t> starts;
  for (std::uint32_t at = 0; at <= sorted.size(); ++at) {
    if (at == 0 || at == sorted.size() || sorted[at].identity != sorted[at - 1].identity) starts.push_back(at);
  }
  Attribute<glm::vec4> tangents{Buffer<glm::vec4>(starts.size() - 1), Buffer<glm::uvec3>(mesh.triangles.size())};
  tbb::parallel_for(std::size_t{0}, tangents.values.size(), [&](std::size_t group) {
    glm::dvec3 sum(0);
    for (std::uint32_t at = starts[group]; at < starts[group + 1]; ++at) {
      const std::uint32_t number = sorted[at].number;
      sum += corners[number].weighted_tangent;
      tangents.corners[number / 3][number % 3] = group;
    }
    tangents.values[group] = finished(sum, corners[sorted[starts[group]].number]);
  });
  return tangents;
}

}  // namespace specula
