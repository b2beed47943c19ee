#include "scene/gltf/hierarchy.h"

#include <fmt/core.h>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <array>
#include <optional>

#include "base/limits.h"
#include "scene/gltf/accessor.h"
#include "scene/gltf/values.h"

namespace specula::gltf {
namespace {

constexpr double kLargestEntry = 1e30;

glm::dmat4 composed(const glm::dvec3& translation, const glm::dvec4& rotation, const glm::dvec3& scale) {
  const glm::dquat turn = glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z));
  return glm::scale(glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(turn), scale);
}

glm::dmat4 parent_from_node(const Document& document, int index) {
  const tinygltf::Node& node = document.model().nodes[index];
  const auto fits = [](const std::vector<double>& values, std::size_t size) {
    return values.empty() || values.size() == size;
  };
  if (!fits(node.matrix, 16) || !fits(node.translation, 3) || !fits(node.rotation, 4) || !fits(node.scale, 3)) {
    document.fail(fmt::format("the transform of node {} has too few or too many numbers", index));
  }
  if (!node.matrix.empty()) return glm::dmat4(glm::dmat4x3(glm::make_mat4(node.matrix.data())));
  return composed(vector_or<3>(node.translation, {0, 0, 0}), vector_or<4>(node.rotation, {0, 0, 0, 1}),
                  vector_or<3>(node.scale, {1, 1, 1}));
}

glm::dmat4 checked(const Document& document, int node, const glm::dmat4& transform) {
  const std::span entries(glm::value_ptr(transform), 16);
  if (!std::ranges::all_of(entries, [](double entry) { return std::abs(entry) < kLargestEntry; })) {
    document.fail(fmt::format("the transform of node {} is too large, or not a number", node));
  }
  return transform;
}

/// -1 for a root.
std::vector<int> parents_of(const Document& document) {
  const std::vector<tinygltf::Node>& nodes = document.model().nodes;
  std::vector<int> parents(nodes.size(), -1);
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    for (const int child : nodes[node].children) {
      if (document.at(parents, child, "node") != -1) document.fail(fmt::format("node {} has two parents", child));
      parents[child] = static_cast<int>(node);
    }
  }
  return parents;
}

/// The roots and all below them, each once, and parents first.
std::vector<int> descendants(const Document& document, const std::vector<int>& roots) {
  const std::vector<tinygltf::Node>& nodes = document.model().nodes;
  std::vector<bool> seen(nodes.size());
  std::vector<int> found, waiting(roots.rbegin(), roots.rend());
  while (!waiting.empty()) {
    const int node = waiting.back();
    waiting.pop_back();
    const std::vector<int>& children = document.at(nodes, node, "node").children;
    if (seen[node]) continue;
    seen[node] = true;
    found.push_back(node);
    waiting.insert(waiting.end(), children.rbegin(), children.rend());
  }
  return found;
}

}  // namespace

Hierarchy read_hierarchy(const Document& document) {
  const tinygltf::Model& model = document.model();
  const std::vector<int> parents = parents_of(document);
  std::vector<int> roots;
  for (std::size_t node = 0; node < parents.size(); ++node) {
    if (parents[node] == -1) roots.push_back(static_cast<int>(node));
  }
  Hierarchy hierarchy{std::vector<glm::dmat4>(parents.size()), descendants(document, roots)};
  if (hierarchy.shown.size() < parents.size()) document.fail("its nodes form a cycle");
  for (const int node : hierarchy.shown) {
    const glm::dmat4 model_from_parent = parents[node] == -1 ? glm::dmat4(1) : hierarchy.model_from_node[parents[node]];
    hierarchy.model_from_node[node] = checked(document, node, model_from_parent * parent_from_node(document, node));
  }
  if (!model.scenes.empty()) {
    hierarchy.shown = descendants(document, document.at(model.scenes, std::max(model.defaultScene, 0), "scene").nodes);
  }
  return hierarchy;
}

std::vector<glm::dmat4> instances_of(const Document& document, const Hierarchy& hierarchy, int node,
                                     std::size_t so_far) {
  const tinygltf::Value& attributes =
      member(extension(document.model().nodes[node].extensions, "EXT_mesh_gpu_instancing"), "attributes");
  std::optional<std::size_t> count;
  const auto accessor = [&](const char* name) -> std::optional<Accessor> {
    if (!attributes.Has(name)) return std::nullopt;
    const Accessor values(document, index(attributes, name));
    limits::kInstances.enforce(values.size(), document.where());
    if (count.value_or(values.size()) != values.size()) {
      document.fail(fmt::format("the instances of node {} have attributes of different lengths", node));
    }
    count = values.size();
    return values;
  };
  const auto translations = accessor("TRANSLATION"), rotations = accessor("ROTATION"), scales = accessor("SCALE");
  limits::kInstances.enforce(so_far + count.value_or(1), document.where());
  std::vector<glm::dmat4> transforms(count.value_or(1));
  for (std::size_t at = 0; at < transforms.size(); ++at) {
    const glm::dmat4 node_from_instance =
        composed(translations ? translations->get(at) : glm::vec4(0),
                 rotations ? rotations->get(at) : glm::vec4(0, 0, 0, 1), scales ? scales->get(at) : glm::vec4(1));
    transforms[at] = checked(document, node, hierarchy.model_from_node[node] * node_from_instance);
  }
  return transforms;
}

}  // namespace specula::gltf
