#include "scene/gltf/merging.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "scene/mesh_bounds.h"

namespace specula::gltf {
namespace {

/// `starts` has where each piece's values go, and then their total.
template <class Value, class Select>
Buffer<Value> concatenated(std::vector<Piece>& pieces, const std::vector<std::size_t>& starts, const Value& absent,
                           Select values_of) {
  if (pieces.size() == 1) return std::move(values_of(pieces[0].mesh));
  if (std::ranges::all_of(pieces, [&](Piece& piece) { return values_of(piece.mesh).empty(); })) return {};
  Buffer<Value> all(starts.back());
  tbb::parallel_for(std::size_t{0}, pieces.size(), [&](std::size_t at) {
    const Buffer<Value> values = std::move(values_of(pieces[at].mesh));
    std::fill(std::ranges::copy(values, all.data() + starts[at]).out, all.data() + starts[at + 1], absent);
  });
  return all;
}

}  // namespace

Mesh merged(std::vector<Piece> pieces) {
  std::ranges::stable_sort(pieces, {}, &Piece::slot);
  Mesh mesh;
  std::vector<std::size_t> vertices{0}, triangles{0};
  for (const Piece& piece : pieces) {
    if (mesh.parts.empty() || mesh.parts.back().slot != piece.slot) {
      mesh.parts.push_back({.slot = piece.slot, .first = static_cast<std::uint32_t>(triangles.back())});
    }
    mesh.parts.back().count += piece.mesh.triangles.size();
    vertices.push_back(vertices.back() + piece.mesh.positions.size());
    triangles.push_back(triangles.back() + piece.mesh.triangles.size());
  }
  tbb::parallel_for(std::size_t{1}, pieces.size(), [&](std::size_t at) {
    for (glm::uvec3& triangle : pieces[at].mesh.triangles) triangle += vertices[at];
  });

  const auto per_vertex = [&](const auto& absent, auto select) {
    return concatenated(pieces, vertices, absent, select);
  };
  mesh.triangles = concatenated(
      pieces, triangles, glm::uvec3(0), [](Mesh & part) -> auto& { return part.triangles; });
  mesh.positions = per_vertex(
      glm::vec3(0), [](Mesh & part) -> auto& { return part.positions; });
  mesh.normals.values = per_vertex(
      glm::vec3(0), [](Mesh & part) -> auto& { return part.normals.values; });
  mesh.colors.values = per_vertex(
      glm::vec4(1), [](Mesh & part) -> auto& { return part.colors.values; });
  for (const int set : {0, 1}) {
    mesh.uvs[set].values = per_vertex(
        glm::vec2(0), [&](Mesh & part) -> auto& { return part.uvs[set].values; });
  }
  if (std::ranges::none_of(pieces, [](const Piece& piece) { return piece.mesh.tangents.empty(); })) {
    mesh.tangents.values = per_vertex(
        glm::vec4(0), [](Mesh & part) -> auto& { return part.tangents.values; });
  }
  bound_parts(mesh);
  recentre(mesh);
  return mesh;
}

}  // namespace specula::gltf
