#include "export_scene.h"

#include <fmt/core.h>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <fstream>
#include <map>
#include <tuple>

#include "export_mesh.h"
#include "image/codecs.h"
#include "scene/shapes.h"

namespace specula::bench {
namespace {

constexpr int kShapeSegments = 128;
/// A feature that no peer has.
constexpr const char* kOwnEffects = "Specula's own effects";

class Exporter {
 public:
  Exporter(const Scene& scene, std::filesystem::path folder, Job& job)
      : scene_(scene), folder_(std::move(folder)), job_(job) {}

  void add(const Object& object) {
    if (const auto* shape = std::get_if<Shape>(&object.geometry)) {
      const auto [place, is_new] = shapes_.try_emplace({shape->kind, shape->thickness});
      if (is_new) place->second = tessellate(*shape, kShapeSegments);
      return add_mesh(object, place->second, glm::dmat4(1));
    }
    const Model& model = scene_.models[std::get<int>(object.geometry)];
    for (const Node& node : model.nodes) add_mesh(object, model.meshes[node.mesh], node.model_from_mesh);
  }

 private:
  /// The parts that share a material become one mesh, so that a peer makes no more draw calls than it must.
  void add_mesh(const Object& object, const Mesh& mesh, const glm::dmat4& model_from_mesh) {
    std::map<int, std::vector<int>> parts_by_material;
    for (std::size_t part = 0; part < mesh.parts.size(); ++part) {
      if (const auto material = object.materials[mesh.parts[part].slot]) parts_by_material[*material].push_back(part);
    }
    for (const auto& [material, parts] : parts_by_material) {
      job_.objects.push_back({mesh_index(mesh, parts, material), material_index(material),
                              glm::translate(object.world_from_model * model_from_mesh, mesh.origin), object.shadow});
    }
  }

  int mesh_index(const Mesh& mesh, const std::vector<int>& parts, int material) {
    const std::optional<Map>& map = scene_.materials[material].color.map;
    const auto [place, is_new] = meshes_.try_emplace({&mesh, parts, map ? material : -1}, meshes_.size());
    if (is_new) {
      const std::string& name = job_.meshes.emplace_back(fmt::format("mesh{}", place->second));
      const PlainMesh plain = plain_mesh(mesh, parts, map ? std::optional(map->transform) : std::nullopt);
      write_obj(plain, folder_ / (name + ".obj"));
      write_mesh2(plain, folder_ / (name + ".inc"));
    }
    return place->second;
  }

  int material_index(int material) {
    const auto [place, is_new] = materials_.try_emplace(material, materials_.size());
    if (is_new) job_.materials.push_back(convert(scene_.materials[material]));
    return place->second;
  }

  JobMaterial convert(const Material& material) {
    if (material.normal_map || material.emission.value != glm::vec3(0)) job_.features.insert(kOwnEffects);
    const auto* mirror = std::get_if<Mirror>(&material.type);
    if (mirror != nullptr && is_whole(mirror->share) && !mirror->resolution) {
      return {.type = "mirror", .color = mirror->share.tint};
    }
    const auto* look_up = std::get_if<CubeLookUp>(&material.type);
    if (look_up != nullptr && look_up->kind == CubeLookUp::Kind::refract && is_whole(look_up->share)) {
      job_.features.insert("refraction");
      return {.type = "refract", .color = look_up->share.tint, .ior = 1 / look_up->ratio};
    }
    if (!std::holds_alternative<Diffuse>(material.type)) job_.features.insert(kOwnEffects);
    return {.color = material.color.value,
            .texture = material.color.map ? texture_file(material.color.map->texture) : "",
            .cut_out = material.alpha_mode != AlphaMode::opaque};
  }

  static bool is_whole(const Share& share) { return !share.fresnel && !share.amount.map && share.amount.value == 1; }

  std::string texture_file(int texture) {
    const auto* image = std::get_if<ImageTexture>(&scene_.textures[texture].source);
    if (image == nullptr) {
      job_.features.insert("made textures");
      return "";
    }
    std::string name = fmt::format("texture{}.png", texture);
    const Bytes bytes = encode_picture(to_display(to_linear(*image->picture)), PictureFormat::png);
    std::ofstream(folder_ / name, std::ios::binary).write(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return name;
  }

  const Scene& scene_;
  std::filesystem::path folder_;
  Job& job_;
  std::map<std::pair<Shape::Kind, float>, Mesh> shapes_;
  /// A textured mesh has its material's UV transform applied, so that material is part of its key.
  std::map<std::tuple<const Mesh*, std::vector<int>, int>, int> meshes_;
  std::map<int, int> materials_;
};

void add_lights(const Scene& scene, Job& job) {
  for (const Light& light : scene.lights) {
    const bool directional = light.type == Light::Type::directional;
    job.lights.push_back({directional, directional ? light.direction : light.position, light.color * light.intensity});
    if (light.type == Light::Type::spot || light.angle > 0 || light.radius > 0 || !light.shadows) {
      job.features.insert(kOwnEffects);
    }
  }
  if (job.lights.size() != 1 || !job.lights.front().directional) job.features.insert("lights other than one sun");
}

void add_views(const Lens& lens, bool as_cube, Job& job) {
  const auto add = [&](std::string_view name, const View& view) {
    const auto fov = static_cast<float>(glm::degrees(2 * glm::atan(view.high.y)));
    job.views.push_back({std::string(name), view.eye, -view.back, view.up, fov});
  };
  if (lens.ortho_height || lens.near > 0) job.features.insert("this kind of camera");
  if (!as_cube) return add("picture", camera_view(lens, job.size));
  for (int face = 0; face < kCubeFaces; ++face) {
    add(kFaceNames[face], cube_face_view(lens.position, face, Axes::flip_x, job.size.x));
  }
}

}  // namespace

Job export_scene(const Scene& scene, bool as_cube, const std::filesystem::path& folder) {
  const ImageSettings& image = scene.image;
  const glm::vec3 sky = scene.sky.color * scene.sky.intensity;
  Job job{image.size, image.samples, image.depth, sky, scene.sky.ambient.value_or(sky)};
  if (scene.sky.surroundings) job.features.insert("a sky picture");
  if (image.samples != 1 && image.samples != 4) job.features.insert("samples other than 1 or 4");
  if (image.occlusion > 0 || image.transparent || image.display.exposure != 0 ||
      image.display.tonemap != ToneMap::none) {
    job.features.insert(kOwnEffects);
  }
  add_lights(scene, job);
  add_views(scene.cameras[image.camera].lens, as_cube, job);

  Exporter exporter(scene, folder, job);
  for (const Object& object : scene.objects) exporter.add(object);
  const auto mirrors = std::count_if(job.objects.begin(), job.objects.end(), [&](const JobObject& object) {
    return job.materials[object.material].type == "mirror";
  });
  if (mirrors > 0) job.features.insert(mirrors == 1 ? "a mirror" : "several mirrors");
  return job;
}

}  // namespace specula::bench
