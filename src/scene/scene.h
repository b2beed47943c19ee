// A scene as plain values, linked by index. Every index is in range and every number is finite and within its limits.
#pragma once

#include <glm/glm.hpp>

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/bounds.h"
#include "cubemap/surroundings.h"
#include "image/color.h"
#include "optics/view.h"
#include "scene/material.h"
#include "scene/mesh.h"
#include "scene/texture.h"

namespace specula {

struct ImageSettings {
  glm::ivec2 size{1280, 720};
  int samples = 4;
  bool shade_every_sample = false;
  int camera = 0;
  Effects effects = Effects::raster;
  int depth = 8;
  Display display;
  bool transparent = false;
  float occlusion = 0;
};

struct Sky {
  glm::vec3 color{0};
  std::shared_ptr<const Surroundings> surroundings;  ///< In place of `color`, if there are any.
  Axes axes = Axes::flip_x;
  float intensity = 1;
  float rotation = 0;                ///< In degrees about +Y.
  std::optional<glm::vec3> ambient;  ///< Else the sky's own light.
  /// What the camera sees in place of the sky: the built-in studio's paper.
  std::optional<glm::vec3> backdrop;
};

struct Camera {
  std::string name;
  Lens lens;
  /// It was placed by framing the scene, and is placed again for a picture of other proportions.
  bool framed = false;
};

struct Light {
  enum class Type { directional, point, spot };
  std::string name;
  Type type = Type::directional;
  glm::vec3 color{1};
  float intensity = 1;
  bool shadows = true;
  glm::dvec3 position{0};
  glm::dvec3 direction{0, -1, 0};  ///< Of unit length.
  float angle = 0;                 ///< In degrees, as the cone's angles are.
  float radius = 0;
  float inner_angle = 0, outer_angle = 45;
  std::optional<float> range;  ///< glTF's: the light fades to nothing here.
};

/// A mesh's place in its model. The transform applies to `mesh.origin + position`.
struct Node {
  int mesh = 0;
  glm::dmat4 model_from_mesh{1};
};

/// A file's geometry, loaded once however many objects use it.
struct Model {
  std::vector<Mesh> meshes;
  std::vector<Node> nodes;
  std::vector<std::string> slots;  ///< The file's material names.
};

/// A built-in shape. It has one material slot, and gets its triangles once its size in the picture is known.
struct Shape {
  enum class Kind { plane, quad, disc, box, sphere, cylinder, torus };
  Kind kind = Kind::box;
  float thickness = 0.1F;
};

struct Object {
  std::string name;
  std::variant<Shape, int> geometry;  ///< A shape, or the index of a model.
  glm::dmat4 world_from_model{1};
  std::vector<std::optional<int>> materials{0};  ///< One for each slot; none hides that part.
  bool shadow = true;
};

/// One material's part of an object, or with no slot all of it.
struct PartName {
  int object = 0;
  std::optional<int> slot;
};

struct Probe {
  std::string name;
  glm::dvec3 position{0};
  int size = 256;
  std::vector<PartName> hide;
  std::optional<Bounds> box;
  bool golden = false;  ///< `specula test` compares its bake too.
};

struct Scene {
  ImageSettings image;
  Sky sky;
  std::vector<Camera> cameras;
  std::vector<Light> lights;
  std::vector<Texture> textures;
  std::vector<Material> materials;
  std::vector<Model> models;
  std::vector<Object> objects;
  std::vector<Probe> probes;
  bool bare_model = false;  ///< The input was a model, not a scene file.
};

}  // namespace specula
