#include "scene/load.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/input_file.h"
#include "scene/framing.h"
#include "scene/studio.h"
#include "scene/toml/document.h"
#include "scene/toml/draft.h"

namespace specula {
namespace scene_file {
namespace {

std::span<const Value> named_tables(Table& root, std::string_view kind, const Limit* limit = nullptr) {
  const Value* group = root.find(kind);
  if (group == nullptr) return {};
  if (group->kind != Value::Kind::table) {
    group->fail_at_key(fmt::format("each {0} is a table with a name, written [{0}.NAME]", kind));
  }
  if (limit != nullptr)
    limit->enforce(group->items.size(), group->items.empty() ? Location{} : group->items.back().key_place.location());
  return group->items;
}

Sections sections_of(const Document& document) {
  Table root(&document.root());
  const Sections sections{.image = root.find("image"),
                          .sky = root.find("sky"),
                          .cameras = named_tables(root, "camera"),
                          .lights = named_tables(root, "light", &limits::kLights),
                          .textures = named_tables(root, "texture"),
                          .materials = named_tables(root, "material"),
                          .objects = named_tables(root, "object", &limits::kInstances),
                          .probes = named_tables(root, "probe", &limits::kProbes)};
  root.finish();
  return sections;
}

UserChoices choices_in(const Sections& sections) {
  Table image(sections.image);
  return {.sky = Table(sections.sky).one_of({"color", "image", "faces"}) != nullptr,
          .tonemap = image.find("tonemap") != nullptr,
          .occlusion = image.find("occlusion") != nullptr};
}

std::vector<bool> used_materials(const Scene& scene) {
  std::vector<bool> used(scene.materials.size());
  for (const Object& object : scene.objects) {
    for (const std::optional<int>& material : object.materials) {
      if (material) used[*material] = true;
    }
  }
  return used;
}

bool has_light(const Scene& scene, const std::vector<bool>& used) {
  const auto shows = [](const glm::vec3& color) { return color != glm::vec3(0); };
  for (std::size_t index = 0; index < used.size(); ++index) {
    const Material& material = scene.materials[index];
    if (used[index] && (shows(material.emission.value) || std::holds_alternative<Unlit>(material.type))) return true;
  }
  const Sky& sky = scene.sky;
  return (sky.intensity > 0 && (sky.surroundings || shows(sky.color))) || (sky.ambient && shows(*sky.ambient)) ||
         std::ranges::any_of(scene.lights, [&](const Light& light) { return shows(light.color * light.intensity); });
}

void warn_of_likely_mistakes(const Draft& draft, const std::filesystem::path& file) {
  const std::vector<bool> used = used_materials(draft.scene);
  if (!has_light(draft.scene, used)) {
    draft.log.warn({file.string()}, "the scene has no light, so it will be black: add a [light.NAME], or a [sky]");
  }
  // A setting with a misspelt name makes a new material, where the user meant to change one.
  for (std::size_t index = 0; index < draft.sections.materials.size(); ++index) {
    const Value& entry = draft.sections.materials[index];
    if (used[index] || entry.key_place.source->rank == 0) continue;
    draft.log.warn(entry.key_place.location(),
                   fmt::format("this makes a new material '{}' that no object uses", entry.key));
  }
  // Or a new light, which a user who meant to would have given more than one key.
  for (const Value& entry : draft.sections.lights) {
    if (entry.key_place.source->rank == 0 || draft.sections.lights.size() == 1 || entry.items.size() > 1) continue;
    draft.log.warn(entry.key_place.location(), fmt::format("this adds a new light '{}' beside the scene's", entry.key));
  }
}

Scene read_scene(const Document& document, const std::filesystem::path& file, const LoadOptions& options,
                 LoadLog& log) {
  Draft draft{sections_of(document), log, {.bare_model = is_model(file)}};
  for (const auto read :
       {read_image, read_sky, read_cameras, read_lights, read_probes, read_textures, read_materials, read_objects}) {
    read(draft);
  }
  read_files(draft, options.models);
  link_cut_outs(draft);
  link_objects(draft);
  link_probes(draft);
  if (draft.scene.bare_model) stage_in_studio(draft.scene, choices_in(draft.sections));
  link_cameras(draft, options.camera);
  warn_of_likely_mistakes(draft, file);
  return std::move(draft.scene);
}

}  // namespace
}  // namespace scene_file

bool is_model(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  return extension == ".obj" || extension == ".gltf" || extension == ".glb";
}

Scene load_scene(const std::filesystem::path& file, const LoadOptions& options, LoadLog& log) {
  scene_file::Document document;
  if (is_model(file)) {
    document.show_model(file);
  } else if (extension_of(file) == ".toml") {
    document.read_file(file, log);
  } else {
    const InputFile must_be_readable(file, limits::kObjBytes, log);
    throw Error({file.string()}, "it is neither a scene (.toml) nor a model (.obj, .gltf, .glb)");
  }
  for (const std::string& setting : options.settings) document.set(setting);
  return scene_file::read_scene(document, file, options, log);
}

}  // namespace specula
