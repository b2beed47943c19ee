#include "world/flat_parts.h"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>

#include "scene/corner_normal.h"

namespace specula {
namespace {

constexpr std::size_t kMostFlatParts = 64;
/// A larger mesh that is not in one plane is taken for a solid, unexamined.
constexpr std::uint32_t kMostTrianglesInPanes = 20'000;
constexpr double kFlatness = 1e-3;
/// The cosine of one degree.
constexpr double kAgreement = 0.99985;

using Corners = std::array<glm::dvec3, 3>;

Corners corners_of(const Mesh& mesh, std::uint32_t triangle, const glm::dmat4& transform = glm::dmat4(1)) {
  Corners corners;
  for (int corner = 0; corner < 3; ++corner) {
    corners[corner] = transform * glm::dvec4(mesh.positions[mesh.triangles[triangle][corner]], 1);
  }
  return corners;
}

glm::dvec3 area_of(const Corners& corners) { return glm::cross(corners[1] - corners[0], corners[2] - corners[0]); }

bool agree(const glm::dvec3& a, const glm::dvec3& b) { return std::abs(glm::dot(a, b)) >= kAgreement; }

/// The mean plane by area, whichever way each triangle is wound.
std::optional<Plane> mean_plane(const Mesh& mesh, const FlatPart& triangles, const glm::dmat4& transform) {
  glm::dvec3 normal(0), moment(0);
  double total = 0;
  for (const std::uint32_t triangle : triangles) {
    const Corners corners = corners_of(mesh, triangle, transform);
    const glm::dvec3 area = area_of(corners);
    normal += glm::dot(area, normal) < 0 ? -area : area;
    moment += glm::length(area) * (corners[0] + corners[1] + corners[2]) / 3.0;
    total += glm::length(area);
  }
  if (total == 0) return std::nullopt;
  return Plane{moment / total, glm::normalize(normal)};
}

std::optional<Plane> common_plane(const Mesh& mesh, const FlatPart& triangles) {
  const std::optional<Plane> plane = mean_plane(mesh, triangles, glm::dmat4(1));
  if (!plane) return std::nullopt;
  Bounds bounds;
  double furthest = 0;
  for (const std::uint32_t triangle : triangles) {
    for (const glm::dvec3& corner : corners_of(mesh, triangle)) {
      bounds.add(corner);
      furthest = std::max(furthest, std::abs(glm::dot(corner - plane->point, plane->normal)));
    }
  }
  return furthest <= kFlatness * glm::length(bounds.size()) ? plane : std::nullopt;
}

bool is_flat(const Mesh& mesh, const FlatPart& triangles) {
  const std::optional<Plane> plane = common_plane(mesh, triangles);
  return plane && std::ranges::all_of(triangles, [&](std::uint32_t triangle) {
           return std::ranges::all_of(std::array{0, 1, 2}, [&](int corner) {
             return agree(corner_normal(mesh, triangle, corner), plane->normal);
           });
         });
}

enum class Joined { by_position, by_position_and_normal };

/// Groups of triangles that are joined by their corners.
std::map<std::uint32_t, FlatPart> groups_of(const Mesh& mesh, const MeshPart& part, Joined joined_by) {
  constexpr std::size_t kMostNormalsAtAPoint = 16;
  std::vector<std::tuple<std::array<float, 3>, std::uint32_t>> corners(std::size_t{3} * part.count);
  for (std::uint32_t corner = 0; corner < corners.size(); ++corner) {
    const glm::vec3& point = mesh.positions[mesh.triangles[part.first + corner / 3][static_cast<int>(corner % 3)]];
    corners[corner] = {{point.x, point.y, point.z}, corner};
  }
  std::vector<std::uint32_t> parent(part.count);
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](std::uint32_t triangle) {
    while (parent[triangle] != triangle) triangle = parent[triangle] = parent[parent[triangle]];
    return triangle;
  };
  tbb::parallel_sort(corners);

  std::vector<std::pair<glm::dvec3, std::uint32_t>> met;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const auto& [position, corner] = corners[index];
    if (index > 0 && position != std::get<0>(corners[index - 1])) met.clear();
    const std::uint32_t triangle = corner / 3;
    const glm::dvec3 normal = corner_normal(mesh, part.first + triangle, static_cast<int>(corner % 3));
    const auto match = std::ranges::find_if(
        met, [&](const auto& other) { return joined_by == Joined::by_position || agree(other.first, normal); });
    if (match != met.end()) {
      const std::uint32_t joined = root(match->second);
      parent[root(triangle)] = joined;
    } else if (met.size() < kMostNormalsAtAPoint) {
      met.emplace_back(normal, triangle);
    }
  }

  std::map<std::uint32_t, FlatPart> groups;
  for (std::uint32_t index = 0; index < part.count; ++index) groups[root(index)].push_back(part.first + index);
  return groups;
}

/// The direction in which v grows while u stays, or zero.
glm::dvec3 direction_of_v(const Mesh& mesh, const FlatPart& flat, const glm::dmat4& world_from_mesh) {
  glm::dvec3 sum(0);
  if (mesh.uvs[0].empty()) return sum;
  for (const std::uint32_t triangle : flat) {
    const Corners corners = corners_of(mesh, triangle, world_from_mesh);
    const auto uv = [&](int corner) { return mesh.uvs[0].values[mesh.corners_of(mesh.uvs[0])[triangle][corner]]; };
    const glm::dvec2 first = uv(1) - uv(0), second = uv(2) - uv(0);
    sum += glm::sign(first.x * second.y - second.x * first.y) *
           (first.x * (corners[2] - corners[0]) - second.x * (corners[1] - corners[0]));
  }
  return sum;
}

}  // namespace

std::vector<FlatPart> find_flat_parts(const Mesh& mesh, const MeshPart& part) {
  std::vector<FlatPart> flats;
  for (auto& [root, triangles] : groups_of(mesh, part, Joined::by_position_and_normal)) {
    if (is_flat(mesh, triangles)) flats.push_back(std::move(triangles));
    if (flats.size() > kMostFlatParts) return {};
  }
  return flats;
}

Rectangle bounding_rectangle(const Mesh& mesh, const FlatPart& flat, const glm::dmat4& world_from_mesh) {
  const Plane plane = mean_plane(mesh, flat, world_from_mesh).value_or(Plane{{0, 0, 0}, {0, 0, 1}});
  glm::dvec3 up(0);
  for (const glm::dvec3& wish : {direction_of_v(mesh, flat, world_from_mesh), {0, 1, 0}, {0, 0, -1}}) {
    up = wish - plane.normal * glm::dot(wish, plane.normal);
    if (glm::length(up) > 1e-4 * glm::length(wish)) break;
  }
  up = glm::normalize(up);
  const glm::dvec3 right = glm::cross(up, plane.normal);

  Bounds extent;
  for (const std::uint32_t triangle : flat) {
    for (const glm::dvec3& corner : corners_of(mesh, triangle, world_from_mesh)) {
      extent.add({glm::dot(corner - plane.point, right), glm::dot(corner - plane.point, up), 0});
    }
  }
  const auto at = [&](int index) { return plane.point + extent.corner(index).x * right + extent.corner(index).y * up; };
  return {at(0), at(1), at(2)};
}

bool is_sheet(const Mesh& mesh, const MeshPart& part) {
  FlatPart triangles(part.count);
  std::iota(triangles.begin(), triangles.end(), part.first);
  if (common_plane(mesh, triangles)) return true;
  return part.count <= kMostTrianglesInPanes &&
         std::ranges::all_of(groups_of(mesh, part, Joined::by_position),
                             [&](const auto& piece) { return common_plane(mesh, piece.second).has_value(); });
}

}  // namespace specula
