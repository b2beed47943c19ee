#include "scene/framing.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <limits>

#include "scene/shapes.h"

namespace specula {
namespace {

/// The share of the picture's width or height that a framed scene fills.
constexpr double kFill = 0.84;

/// Past this many, framing looks at the boxes of meshes in place of their vertices.
constexpr std::size_t kMostFramedVertices = 1'000'000;

/// A mesh where an object puts it. A shape has no mesh, only its box.
struct Piece {
  const Mesh* whole_mesh;  ///< Null unless all of its parts show.
  Bounds box;
  glm::dmat4 world_from_piece;
};

template <class Visit>
void for_each_piece(const Scene& scene, Visit visit) {
  const auto shown = [&](const std::optional<int>& material) {
    return material && !std::holds_alternative<Ground>(scene.materials[*material].type);
  };
  for (const Object& object : scene.objects) {
    if (const auto* shape = std::get_if<Shape>(&object.geometry)) {
      if (shown(object.materials[0])) visit(Piece{nullptr, bounds_of(*shape), object.world_from_model});
      continue;
    }
    const Model& model = scene.models[std::get<int>(object.geometry)];
    for (const Node& node : model.nodes) {
      const Mesh& mesh = model.meshes[node.mesh];
      Piece piece{&mesh, {}, glm::translate(object.world_from_model * node.model_from_mesh, mesh.origin)};
      for (const MeshPart& part : mesh.parts) {
        if (shown(object.materials[part.slot])) {
          piece.box.add(Bounds{part.bounds.low, part.bounds.high});
        } else {
          piece.whole_mesh = nullptr;
        }
      }
      if (!piece.box.empty()) visit(piece);
    }
  }
}

/// How far the scene reaches along each row of `directions`.
glm::dvec4 reach_of(const Scene& scene, const glm::dmat4& directions) {
  glm::dvec4 reach(std::numeric_limits<double>::lowest());
  std::size_t vertices = 0;
  for_each_piece(scene, [&](const Piece& piece) {
    const glm::dmat4 measure = directions * piece.world_from_piece;
    const auto add = [&](const glm::dvec3& point) { reach = glm::max(reach, measure * glm::dvec4(point, 1)); };
    if (piece.whole_mesh != nullptr && vertices + piece.whole_mesh->positions.size() <= kMostFramedVertices) {
      vertices += piece.whole_mesh->positions.size();
      // A file may hold vertices that no triangle uses.
      for (const glm::vec3& position : piece.whole_mesh->positions)
        add(glm::clamp(glm::dvec3(position), piece.box.low, piece.box.high));
    } else {
      for (int corner = 0; corner < 8; ++corner) add(piece.box.corner(corner));
    }
  });
  return reach;
}

}  // namespace

Bounds bounds_of(const Scene& scene) {
  Bounds bounds;
  for_each_piece(scene, [&](const Piece& piece) { bounds.add(piece.box.transformed(piece.world_from_piece)); });
  return bounds;
}

// The frustum's four sides are pushed in until each touches the scene, and the eye goes where the tighter pair meets.
Lens framed_lens(const Scene& scene, Lens lens, glm::ivec2 size) {
  const Bounds bounds = bounds_of(scene);
  const glm::dvec3 back = glm::normalize(glm::dvec3(0.5, 0.32, 1));
  const glm::dvec3 centre = bounds.empty() ? glm::dvec3(0) : bounds.centre();
  lens.look_at = centre;
  lens.position = centre + back;
  if (bounds.empty() || bounds.longest_side() == 0) return lens;

  const View view = camera_view({back, glm::dvec3(0), lens.up, lens.fov}, size);
  const glm::dvec2 slope = kFill * view.high;
  const auto side = [&](const glm::dvec3& outward) {
    return glm::dvec4(outward + back, -glm::dot(outward + back, centre));
  };
  const glm::dvec4 reach =
      reach_of(scene, glm::transpose(glm::dmat4(side(view.right / slope.x), side(-view.right / slope.x),
                                                side(view.up / slope.y), side(-view.up / slope.y))));
  const double distance =
      std::max({(reach[0] + reach[1]) / 2, (reach[2] + reach[3]) / 2, 0.55 * glm::length(bounds.size())});
  if (!lens.ortho_height) {
    lens.look_at +=
        view.right * (slope.x * (reach[0] - reach[1]) / 2) + view.up * (slope.y * (reach[2] - reach[3]) / 2);
  }
  lens.position = lens.look_at + distance * back;
  return lens;
}

View view_of(const Scene& scene, const Camera& camera, glm::ivec2 size) {
  return camera_view(camera.framed ? framed_lens(scene, camera.lens, size) : camera.lens, size);
}

}  // namespace specula
