#include "scene/gltf/geometry.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "base/limits.h"
#include "base/side_by_side.h"
#include "scene/gltf/merging.h"
#include "scene/gltf/posing.h"

namespace specula::gltf {
namespace {

/// Accessors can be used again and again, or claim zeros that are not stored, so a small file can ask for any amount.
class Budget {
 public:
  explicit Budget(const Document& document)
      : where_(document.where()),
        unpacking_{"triangles and joints unpacked from a glTF file of this size",
                   limits::kGltfFreeTriangles + limits::kGltfTrianglesPerByte * document.size()} {}

  /// Each attribute and each morph target in use is a pass over the vertices.
  void add_primitive(std::uint64_t triangles, std::uint64_t passes) {
    constexpr std::uint64_t kOverhead = 16, kFreePasses = 16;
    limits::kTriangles.enforce(triangles, where_);
    limits::kTriangles.enforce(triangles_ += triangles, where_);
    add_work((triangles + kOverhead) * (1 + passes / kFreePasses));
  }
  void add_work(std::uint64_t amount) { unpacking_.enforce(work_ += amount, where_); }

 private:
  Location where_;
  Limit unpacking_;
  std::uint64_t triangles_ = 0, work_ = 0;
};

bool is_invertible(const glm::dmat4& transform) { return std::abs(glm::determinant(glm::dmat3(transform))) > 1e-90; }

/// Joints alone place a skinned mesh. It is still measured from its node where it can be, which keeps it near the
/// origin and tells which way its triangles wind.
glm::dmat4 model_from_skinned(const Hierarchy& hierarchy, int node) {
  return is_invertible(hierarchy.model_from_node[node]) ? hierarchy.model_from_node[node] : glm::dmat4(1);
}

MeshUse use_by(const Document& document, int index) {
  const tinygltf::Node& node = document.model().nodes[index];
  const tinygltf::Mesh& mesh = document.at(document.model().meshes, node.mesh, "mesh");
  return {node.mesh, node.weights.empty() ? mesh.weights : node.weights, node.skin == -1 ? -1 : index};
}

void choose_primitives(const Document& document, MeshUse& use, Budget& budget) {
  const tinygltf::Model& model = document.model();
  if (use.skinned_node != -1) {
    budget.add_work(document.at(model.skins, model.nodes[use.skinned_node].skin, "skin").joints.size());
  }
  const std::size_t targets = use.weights.size() - std::ranges::count(use.weights, 0.0);
  budget.add_work(use.weights.size());
  for (const tinygltf::Primitive& primitive : model.meshes[use.mesh].primitives) {
    const std::uint64_t triangles = triangle_count(document, primitive);
    budget.add_primitive(triangles, primitive.attributes.size() + targets);
    if (triangles > 0) use.primitives.push_back(&primitive);
  }
}

std::vector<glm::dmat4> visible_instances(const Document& document, const Hierarchy& hierarchy, int node,
                                          std::size_t& so_far) {
  std::vector<glm::dmat4> transforms = instances_of(document, hierarchy, node, so_far);
  so_far += transforms.size();
  if (document.model().nodes[node].skin != -1) return {model_from_skinned(hierarchy, node)};
  std::erase_if(transforms, [&](const glm::dmat4& transform) {
    if (is_invertible(transform)) return false;
    // A scale of 0 in all axes is the usual way to hide a node.
    if (glm::dmat3(transform) != glm::dmat3(0))
      document.warn(fmt::format("node {} is scaled flat, and left out", node));
    return true;
  });
  return transforms;
}

std::vector<glm::mat4> joints_of(const Document& document, const Hierarchy& hierarchy, int node) {
  const tinygltf::Skin& skin = document.model().skins[document.model().nodes[node].skin];
  std::optional<Accessor> binds;
  if (skin.inverseBindMatrices != -1) binds.emplace(document, skin.inverseBindMatrices);
  if (binds && (binds->components() != 16 || binds->size() < skin.joints.size())) {
    document.fail(fmt::format("the skin of node {} lacks a matrix for each joint", node));
  }
  const glm::dmat4 mesh_from_model = glm::inverse(model_from_skinned(hierarchy, node));
  std::vector<glm::mat4> joints;
  for (const int joint : skin.joints) {
    glm::dmat4 joint_from_rest(1);
    for (int column = 0; binds && column < 4; ++column) joint_from_rest[column] = binds->get(joints.size(), 4 * column);
    joints.emplace_back(mesh_from_model * document.at(hierarchy.model_from_node, joint, "node") * joint_from_rest);
  }
  return joints;
}

}  // namespace

GeometryPlan plan_geometry(const Document& document, const Hierarchy& hierarchy) {
  GeometryPlan plan;
  Budget budget(document);
  std::size_t instances = 0;
  std::map<std::tuple<int, std::vector<double>, int>, int> planned;
  for (const int node : hierarchy.shown) {
    if (document.model().nodes[node].mesh == -1) continue;
    const std::vector<glm::dmat4> transforms = visible_instances(document, hierarchy, node, instances);
    if (transforms.empty()) continue;
    MeshUse use = use_by(document, node);
    const auto [entry, is_new] =
        planned.try_emplace({use.mesh, document.model().nodes[node].weights, use.skinned_node}, -1);
    if (is_new) choose_primitives(document, use, budget);
    if (!use.primitives.empty()) {
      entry->second = static_cast<int>(plan.meshes.size());
      for (const tinygltf::Primitive* primitive : use.primitives) plan.slots[primitive->material] = 0;
      plan.meshes.push_back(std::move(use));
    }
    if (entry->second == -1) continue;
    for (const glm::dmat4& transform : transforms) plan.nodes.push_back({entry->second, transform});
  }
  int next_slot = 0;
  for (auto& [material, slot] : plan.slots) slot = next_slot++;
  return plan;
}

std::vector<Mesh> make_meshes(const Document& document, const Hierarchy& hierarchy, const GeometryPlan& plan) {
  std::vector<Mesh> meshes(plan.meshes.size());
  side_by_side(meshes.size(), [&](std::size_t mesh) {
    const MeshUse& use = plan.meshes[mesh];
    Pose pose{use.weights};
    if (use.skinned_node != -1) pose.joints = joints_of(document, hierarchy, use.skinned_node);
    std::vector<Piece> pieces(use.primitives.size());
    side_by_side(pieces.size(), [&](std::size_t at) {
      const tinygltf::Primitive& source = *use.primitives[at];
      pieces[at] = {posed_mesh(Primitive(document, source), pose), plan.slots.at(source.material)};
    });
    meshes[mesh] = merged(std::move(pieces));
  });
  return meshes;
}

}  // namespace specula::gltf
