#include "base/side_by_side.h"
#include "scene/gltf/cameras_and_lights.h"
#include "scene/gltf/geometry.h"
#include "scene/gltf/materials.h"
#include "scene/gltf/values.h"
#include "scene/model_file.h"

namespace specula {

ModelFile read_gltf(const std::filesystem::path& file, const ModelOptions& options, LoadLog& log) {
  const References references(file, options, log);
  const gltf::Document document(file, references, log);
  const gltf::Hierarchy hierarchy = gltf::read_hierarchy(document);
  gltf::GeometryPlan plan = gltf::plan_geometry(document, hierarchy);
  if (plan.nodes.empty()) document.fail("its scene has no triangles");

  ModelFile result{.cameras = gltf::read_cameras(document, hierarchy),
                   .lights = gltf::read_lights(document, hierarchy)};
  gltf::Textures textures(document, references, options);
  gltf::UniqueNames names;
  for (const auto& [index, slot] : plan.slots) {
    Material& material = result.materials.emplace_back(gltf::read_material(document, index, textures));
    material.name = names.take(material.name, "material", index);
    result.model.slots.push_back(material.name);
  }
  side_by_side(2, [&](std::size_t job) {
    if (job == 0) result.model.meshes = gltf::make_meshes(document, hierarchy, plan);
    if (job == 1) result.textures = textures.decode(log);
  });
  result.model.nodes = std::move(plan.nodes);
  return result;
}

}  // namespace specula
