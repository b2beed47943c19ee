#include "export_mesh.h"

#include <fmt/os.h>

#include <array>
#include <map>
#include <span>
#include <string_view>

namespace specula::bench {
namespace {

glm::vec3 unit_or(const glm::vec3& vector, const glm::vec3& fallback) {
  return glm::length(vector) > 0 ? glm::normalize(vector) : fallback;
}

glm::vec3 face_normal(const Mesh& mesh, const glm::uvec3& triangle) {
  const glm::vec3& first = mesh.positions[triangle.x];
  return unit_or(glm::cross(mesh.positions[triangle.y] - first, mesh.positions[triangle.z] - first), {0, 1, 0});
}

/// One line for each vector: `before`, its numbers with `between` them, and `after`.
template <class Vector>
void print_each(fmt::ostream& file, const std::vector<Vector>& vectors, std::string_view before,
                std::string_view between, std::string_view after) {
  for (const Vector& vector : vectors) {
    const std::span numbers(&vector.x, Vector::length());
    if constexpr (std::is_integral_v<typename Vector::value_type>) {
      file.print("{}{}{}\n", before, fmt::join(numbers, between), after);
    } else {
      file.print("{}{:.6g}{}\n", before, fmt::join(numbers, between), after);
    }
  }
}

template <class Vector>
void print_block(fmt::ostream& file, std::string_view name, const std::vector<Vector>& vectors) {
  if (vectors.empty()) return;
  file.print("{} {{ {}\n", name, vectors.size());
  print_each(file, vectors, ",<", ",", ">");
  file.print("}}\n");
}

}  // namespace

PlainMesh plain_mesh(const Mesh& mesh, const std::vector<int>& parts, const std::optional<glm::mat3x2>& uv_transform) {
  PlainMesh plain;
  // Corners with equal values share a vertex, however the file numbered them.
  std::map<std::array<float, 8>, unsigned> vertices;
  const auto vertex_at = [&](std::size_t triangle, int corner) {
    const auto value_of = [&](const auto& attribute) {
      using Value = typename decltype(attribute.values)::value_type;
      return attribute.empty() ? Value(0) : attribute.values[mesh.corners_of(attribute)[triangle][corner]];
    };
    const glm::vec3 position = mesh.positions[mesh.triangles[triangle][corner]];
    const glm::vec3 normal = unit_or(value_of(mesh.normals), face_normal(mesh, mesh.triangles[triangle]));
    const glm::vec2 uv = uv_transform ? *uv_transform * glm::vec3(value_of(mesh.uvs[0]), 1) : glm::vec2(0);
    const auto [vertex, is_new] = vertices.try_emplace(
        {position.x, position.y, position.z, normal.x, normal.y, normal.z, uv.x, uv.y}, vertices.size());
    if (is_new) {
      plain.positions.push_back(position);
      plain.normals.push_back(normal);
      if (uv_transform) plain.uvs.push_back(uv);
    }
    return vertex->second;
  };
  for (const int index : parts) {
    const MeshPart& part = mesh.parts[index];
    for (std::size_t triangle = part.first; triangle < part.first + part.count; ++triangle) {
      plain.triangles.push_back({vertex_at(triangle, 0), vertex_at(triangle, 1), vertex_at(triangle, 2)});
    }
  }
  return plain;
}

void write_obj(const PlainMesh& mesh, const std::filesystem::path& file) {
  fmt::ostream out = fmt::output_file(file.string());
  print_each(out, mesh.positions, "v ", " ", "");
  print_each(out, mesh.normals, "vn ", " ", "");
  print_each(out, mesh.uvs, "vt ", " ", "");
  for (const glm::uvec3& triangle : mesh.triangles) {
    out.print("f {0}//{0} {1}//{1} {2}//{2}\n", triangle.x + 1, triangle.y + 1, triangle.z + 1);
  }
}

void write_mesh2(const PlainMesh& mesh, const std::filesystem::path& file) {
  fmt::ostream out = fmt::output_file(file.string());
  out.print("mesh2 {{\n");
  print_block(out, "vertex_vectors", mesh.positions);
  print_block(out, "normal_vectors", mesh.normals);
  print_block(out, "uv_vectors", mesh.uvs);
  print_block(out, "face_indices", mesh.triangles);
  out.print("}}\n");
}

}  // namespace specula::bench
