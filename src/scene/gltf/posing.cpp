#include "scene/gltf/posing.h"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <cmath>

namespace specula::gltf {
namespace {

template <class Work>
void for_each_vertex(const Primitive& primitive, const Work& work) {
  constexpr std::size_t kVerticesWorthATask = 2'048;
  const tbb::blocked_range<std::size_t> all(0, primitive.vertex_count(), kVerticesWorthATask);
  tbb::parallel_for(all, [&](const tbb::blocked_range<std::size_t>& vertices) {
    for (std::size_t vertex = vertices.begin(); vertex < vertices.end(); ++vertex) {
      work(vertex, primitive.element_of(vertex));
    }
  });
}

/// Empty if the primitive lacks the attribute.
template <class Value>
Buffer<Value> morphed(const Primitive& primitive, const std::string& name, const Pose& pose) {
  const std::optional<Accessor> rest = primitive.attribute(name);
  if (!rest) return {};
  Buffer<Value> values(primitive.vertex_count());
  for_each_vertex(primitive, [&](std::size_t vertex, std::size_t element) { values[vertex] = rest->get(element); });
  const auto& targets = primitive.source().targets;
  for (std::size_t target = 0; target < std::min(targets.size(), pose.weights.size()); ++target) {
    const auto weight = static_cast<float>(pose.weights[target]);
    const std::optional<Accessor> shift = weight == 0 ? std::nullopt : primitive.attribute(name, targets[target]);
    if (!shift) continue;
    const glm::vec4 scale(glm::vec3(weight), shift->components() == 4 ? weight : 0);
    for_each_vertex(primitive, [&](std::size_t vertex, std::size_t element) {
      values[vertex] += Value(shift->get(element) * scale);
    });
  }
  return values;
}

/// Four joints and their weights for each vertex.
struct Influences {
  Accessor joints, weights;
};

std::vector<Influences> influences_of(const Primitive& primitive) {
  std::vector<Influences> sets;
  while (true) {
    const std::optional<Accessor> joints = primitive.attribute(fmt::format("JOINTS_{}", sets.size()));
    const std::optional<Accessor> weights = primitive.attribute(fmt::format("WEIGHTS_{}", sets.size()));
    if (!joints || !weights) return sets;
    sets.push_back({*joints, *weights});
  }
}

glm::mat4 blended_joints(const Document& document, std::span<const Influences> sets, const Pose& pose,
                         std::size_t element) {
  glm::mat4 sum(0);
  float total = 0;
  for (const Influences& set : sets) {
    const glm::vec4 joints = set.joints.get(element), weights = set.weights.get(element);
    for (int at = 0; at < set.weights.components(); ++at) {
      if (weights[at] == 0) continue;
      const int joint = std::abs(joints[at]) < 1e9F ? static_cast<int>(joints[at]) : -1;
      sum += document.at(pose.joints, joint, "joint") * weights[at];
      total += weights[at];
    }
  }
  return total > 0 ? sum / total : glm::mat4(1);
}

void skin(const Primitive& primitive, const Pose& pose, Mesh& mesh) {
  const std::vector<Influences> sets = influences_of(primitive);
  for_each_vertex(primitive, [&](std::size_t vertex, std::size_t element) {
    const glm::mat4 posed_from_rest = blended_joints(primitive.document(), sets, pose, element);
    const glm::mat3 linear(posed_from_rest);
    mesh.positions[vertex] = posed_from_rest * glm::vec4(mesh.positions[vertex], 1);
    if (!mesh.normals.empty()) {
      mesh.normals.values[vertex] = glm::normalize(mesh.normals.values[vertex] * glm::inverse(linear));
    }
    if (!mesh.tangents.empty()) {
      glm::vec4& tangent = mesh.tangents.values[vertex];
      tangent = {glm::normalize(linear * glm::vec3(tangent)), glm::determinant(linear) < 0 ? -tangent.w : tangent.w};
    }
  });
}

template <class Value>
bool is_finite(const Value& value) {
  return glm::all(glm::lessThanEqual(glm::abs(value), Value(std::numeric_limits<float>::max())));
}

/// Exporters write NaN for the normals and tangents of triangles with no area.
template <class Value>
void zero_unless_finite(Attribute<Value>& attribute, std::size_t vertex) {
  if (!attribute.empty() && !is_finite(attribute.values[vertex])) attribute.values[vertex] = Value(0);
}

/// Tangents need no change: glTF's bitangent already points to a picture's top, as +v does here.
void adopt_conventions(const Primitive& primitive, Mesh& mesh) {
  for_each_vertex(primitive, [&](std::size_t vertex, std::size_t /*element*/) {
    if (!is_finite(mesh.positions[vertex])) primitive.document().fail("a vertex's position is not a finite number");
    zero_unless_finite(mesh.normals, vertex);
    zero_unless_finite(mesh.tangents, vertex);
    zero_unless_finite(mesh.colors, vertex);
    for (Attribute<glm::vec2>& uvs : mesh.uvs) {
      zero_unless_finite(uvs, vertex);
      if (!uvs.empty()) uvs.values[vertex].y = 1 - uvs.values[vertex].y;
    }
  });
}

}  // namespace

Mesh posed_mesh(Primitive primitive, const Pose& pose) {
  Mesh mesh;
  mesh.triangles = primitive.take_triangles();
  mesh.positions = morphed<glm::vec3>(primitive, "POSITION", pose);
  mesh.normals.values = morphed<glm::vec3>(primitive, "NORMAL", pose);
  if (!mesh.normals.empty()) mesh.tangents.values = morphed<glm::vec4>(primitive, "TANGENT", pose);
  mesh.uvs[0].values = morphed<glm::vec2>(primitive, "TEXCOORD_0", pose);
  mesh.uvs[1].values = morphed<glm::vec2>(primitive, "TEXCOORD_1", pose);
  mesh.colors.values = morphed<glm::vec4>(primitive, "COLOR_0", pose);
  if (!pose.joints.empty()) skin(primitive, pose, mesh);
  adopt_conventions(primitive, mesh);
  return mesh;
}

}  // namespace specula::gltf
