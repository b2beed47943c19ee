// A scene made ready for rays: indices in place of names, floats about a nearby origin, mips and a BVH. Immutable.
#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "cubemap/environment.h"
#include "scene/scene.h"
#include "world/geometry.h"
#include "world/textures.h"

namespace specula {

class LazyBvh;
struct SunGrid;

/// A geometry's place in the world. Its parts follow one another, one for each part of the mesh.
struct Instance {
  int geometry = 0;
  int first_part = 0;
  glm::mat4x3 world_from_mesh{1};
  glm::mat3 normal_matrix{1};  ///< Takes normals to the world, at some positive scale.
  bool mirrored = false;
  bool casts_shadow = true;
};

/// What a part does to rays before any shading.
struct Opacity {
  bool hidden = false;
  bool one_sided = false;
  bool cut_out = false;
  bool blended = false;
  bool tinting = false;  ///< Glass, or transmissive: it lets a share of a light through.
};

/// The triangles of one instance that have one material: the unit that is drawn and shaded.
struct Part {
  int instance = 0;
  int mesh_part = 0;
  int body = 0;
  Opacity opacity;
  std::optional<int> mirror;
};

/// One material's part of an object, however many instances it spans: what is hidden, passed by or given a probe.
struct Body {
  PartName name;
  const Material* material = nullptr;  ///< Null where the scene hides it.
  Bounds bounds;
  Effects effects = Effects::raster;
  bool textured = false;
  bool sheet = false;        ///< Glass that is flat, and so has no inside.
  std::optional<int> probe;  ///< The probe that its material names, or its own.
  /// If it names none, the probes whose boxes it reaches into, smallest first.
  std::vector<int> boxed_probes;
};

struct FlatMirror {
  int body = 0;
  Rectangle rectangle;
  Plane plane;
  /// Its triangles stand this far off the plane on both sides, so that it wins a tie with a wall.
  double standoff = 0;
};

struct Lamp {
  bool directional = true;
  glm::vec3 position{0};
  glm::vec3 towards{0};  ///< Against the way that it shines.
  glm::vec3 light{0};
  float size = 0;  ///< A radius, or for a directional lamp the radius at a distance of 1.
  /// A spot's cone fades by the square of (cosine * cone_scale + cone_offset), clamped.
  float cone_scale = 0, cone_offset = 1;
  float inverse_range = 0;
  bool shadows = true;
  std::shared_ptr<const SunGrid> grid;  ///< Null where its shadows are left to the BVH.
};

struct SkyLight {
  std::shared_ptr<const Environment> environment;  ///< Null for a plain colour.
  glm::vec3 color{0};                              ///< The plain colour, or what multiplies the environment.
  glm::mat3 sky_from_world{1};
};

enum class Presence : std::uint8_t {
  shown,
  unseen,  ///< It still casts its shadow.
  absent,
};

struct WorldProbe {
  std::string name;
  glm::dvec3 position{0};
  int size = 256;
  std::optional<Box<float>> box;
  EnvironmentUses uses;  ///< None, if no material reads it.
};

struct World {
  const Scene* scene = nullptr;
  /// The scene's point that is (0, 0, 0) here.
  glm::dvec3 origin{0};
  Bounds bounds;

  std::deque<Mesh> made_meshes;
  std::vector<Geometry> geometries;
  std::vector<Instance> instances;
  std::vector<Part> parts;
  std::vector<Body> bodies;
  std::vector<FlatMirror> mirrors;
  /// Whether any part at all has each of these traits.
  Opacity any_part;
  std::size_t stored_triangles = 0, instanced_triangles = 0;
  std::shared_ptr<LazyBvh> bvh;

  TextureSet textures;
  /// The brightest directional lamp is the first.
  std::vector<Lamp> lamps;
  SkyLight sky;
  /// The scene's, then the bodies' own.
  std::vector<WorldProbe> probes;

  const Geometry& geometry_of(const Part& part) const { return geometries[instances[part.instance].geometry]; }
  const Material& material_of(const Part& part) const { return *bodies[part.body].material; }
};

/// `views`, in the scene's space, say how finely to cut round shapes, and how many rays will come. The scene must
/// outlive the world.
World build_world(const Scene& scene, std::span<const View> views);

/// Whether a body is drawn in the second pass, from the colour buffer of the first.
inline bool reads_color_buffer(const Body& body) {
  return body.material != nullptr && std::holds_alternative<Glass>(body.material->type) &&
         body.effects == Effects::raster;
}

}  // namespace specula
