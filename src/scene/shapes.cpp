#include "scene/shapes.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scene/mesh_bounds.h"

namespace specula {
namespace {

/// A patch of this many cells each way has 64 triangles, which are culled together.
constexpr int kPatchColumns = 8, kPatchRows = 4;

struct Vertex {
  glm::vec3 position, normal;
  glm::vec2 uv;
};

/// A square's axes: u runs along `right`, v along `up`, and it faces along their cross product.
struct Frame {
  glm::vec3 right, up;
  glm::vec3 normal() const { return glm::cross(right, up); }
};

constexpr Frame kFront{{1, 0, 0}, {0, 1, 0}}, kTop{{1, 0, 0}, {0, 0, -1}}, kBottom{{1, 0, 0}, {0, 0, 1}};
constexpr std::array<Frame, 6> kBoxSides{
    {{{0, 0, -1}, {0, 1, 0}}, {{0, 0, 1}, {0, 1, 0}}, kTop, kBottom, kFront, {{-1, 0, 0}, {0, 1, 0}}}};

/// The cosine and sine at each step round a circle and back to the first. They are symmetric bit for bit, so
/// that rims meet whichever way they are walked.
std::vector<glm::vec2> circle_of(int steps) {
  const int quarter = steps / 4;
  const auto sine = [&](int step) { return std::sin(2 * std::numbers::pi * step / steps); };
  std::vector<glm::vec2> points(steps + 1);
  for (int step = 0; step <= steps; ++step) {
    points[step] = step < quarter ? glm::vec2(sine(quarter - step), sine(step))
                                  : glm::vec2(-points[step - quarter].y, points[step - quarter].x);
  }
  return points;
}

/// The way out from the Y axis. It starts at the back, so that the middle of a texture faces +Z.
glm::vec3 outward(const glm::vec2& turn) { return {-turn.y, 0, -turn.x}; }

void add_triangle(Mesh& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  const auto& at = mesh.positions;
  if (at[a] != at[b] && at[b] != at[c] && at[c] != at[a]) mesh.triangles.emplace_back(a, b, c);
}

/// Adds `columns` by `rows` cells, less the triangles that vanish at a pole.
template <class VertexAt>
void add_grid(Mesh& mesh, int columns, int rows, const VertexAt& vertex_at) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const Vertex vertex = vertex_at(column, row, glm::vec2(column, row) / glm::vec2(columns, rows));
      mesh.positions.push_back(vertex.position + 0.0F);  // Adding zero turns -0 into +0.
      mesh.normals.values.push_back(vertex.normal);
      mesh.uvs[0].values.push_back(vertex.uv);
    }
  }
  for (int band = 0; band < rows; band += kPatchRows) {
    for (int left = 0; left < columns; left += kPatchColumns) {
      for (int row = band; row < std::min(rows, band + kPatchRows); ++row) {
        for (int column = left; column < std::min(columns, left + kPatchColumns); ++column) {
          const std::uint32_t low = first + row * (columns + 1) + column, high = low + columns + 1;
          add_triangle(mesh, low, low + 1, high + 1);
          add_triangle(mesh, low, high + 1, high);
        }
      }
    }
  }
}

/// The vertex at `point` of a flat piece that lies `offset` along its normal.
Vertex flat_vertex(const Frame& frame, float offset, const glm::vec2& point) {
  return {frame.right * point.x + frame.up * point.y + frame.normal() * offset, frame.normal(), point + 0.5F};
}

void add_square(Mesh& mesh, const Frame& frame, float offset) {
  add_grid(mesh, 1, 1, [&](int, int, const glm::vec2& uv) { return flat_vertex(frame, offset, uv - 0.5F); });
}

void add_disc(Mesh& mesh, const Frame& frame, float offset, int segments) {
  const std::vector<glm::vec2> circle = circle_of(segments);
  add_grid(mesh, segments, 1, [&](int column, int row, const glm::vec2&) {
    return flat_vertex(frame, offset, circle[column] * (row == 0 ? 0.5F : 0.0F));
  });
}

void add_sphere(Mesh& mesh, int segments) {
  const std::vector<glm::vec2> circle = circle_of(segments);
  add_grid(mesh, segments, segments / 2, [&](int column, int row, const glm::vec2& uv) {
    const glm::vec3 normal = outward(circle[column]) * circle[row].y - glm::vec3(0, circle[row].x, 0);
    return Vertex{normal * 0.5F, normal, uv};
  });
}

void add_cylinder(Mesh& mesh, int segments) {
  const std::vector<glm::vec2> circle = circle_of(segments);
  add_grid(mesh, segments, 1, [&](int column, int, const glm::vec2& uv) {
    const glm::vec3 normal = outward(circle[column]);
    return Vertex{normal * 0.5F + glm::vec3(0, uv.y - 0.5F, 0), normal, uv};
  });
  add_disc(mesh, kTop, 0.5F, segments);
  add_disc(mesh, kBottom, 0.5F, segments);
}

void add_torus(Mesh& mesh, float thickness, int segments) {
  // A chord strays from its circle by the radius over the square of the steps, so the thin tube needs fewer.
  const int rows =
      std::min(segments, 4 * std::max(4, static_cast<int>(std::ceil(segments * std::sqrt(thickness) / 4))));
  const std::vector<glm::vec2> ring = circle_of(segments), tube = circle_of(rows);
  const float radius = thickness / 2;
  add_grid(mesh, segments, rows, [&](int column, int row, const glm::vec2& uv) {
    const glm::vec3 normal = -(outward(ring[column]) * tube[row].x + glm::vec3(0, tube[row].y, 0));
    return Vertex{outward(ring[column]) * (0.5F - radius) + normal * radius, normal, uv};
  });
}

}  // namespace

Mesh tessellate(const Shape& shape, int segments) {
  using Kind = Shape::Kind;
  Mesh mesh;
  switch (shape.kind) {
    case Kind::plane:
      add_square(mesh, kTop, 0);
      break;
    case Kind::quad:
      add_square(mesh, kFront, 0);
      break;
    case Kind::disc:
      add_disc(mesh, kFront, 0, segments);
      break;
    case Kind::box:
      for (const Frame& side : kBoxSides) add_square(mesh, side, 0.5F);
      break;
    case Kind::sphere:
      add_sphere(mesh, segments);
      break;
    case Kind::cylinder:
      add_cylinder(mesh, segments);
      break;
    case Kind::torus:
      add_torus(mesh, shape.thickness, segments);
      break;
  }
  mesh.parts = {{.count = static_cast<std::uint32_t>(mesh.triangles.size())}};
  bound_parts(mesh);
  return mesh;
}

Bounds bounds_of(const Shape& shape) {
  using Kind = Shape::Kind;
  glm::dvec3 half{0.5};
  if (shape.kind == Kind::plane) half.y = 0;
  if (shape.kind == Kind::quad || shape.kind == Kind::disc) half.z = 0;
  if (shape.kind == Kind::torus) half.y = shape.thickness / 2;
  return {-half, half};
}

}  // namespace specula
