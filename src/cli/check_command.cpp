#include "cli/check_command.h"

#include <fmt/core.h>

#include "cli/process.h"
#include "scene/framing.h"

namespace specula {
namespace {

/// Of models alone: a shape gets its triangles when its size in a picture is known.
struct TriangleCounts {
  std::uint64_t stored = 0, instanced = 0;
};

std::vector<std::uint64_t> triangles_by_slot(const Model& model) {
  std::vector<std::uint64_t> counts(model.slots.size());
  for (const Node& node : model.nodes) {
    for (const MeshPart& part : model.meshes[node.mesh].parts) counts[part.slot] += part.count;
  }
  return counts;
}

TriangleCounts count_triangles(const Scene& scene) {
  TriangleCounts counts;
  std::vector<std::vector<std::uint64_t>> by_slot;
  for (const Model& model : scene.models) {
    by_slot.push_back(triangles_by_slot(model));
    for (const Mesh& mesh : model.meshes) counts.stored += mesh.triangles.size();
  }
  for (const Object& object : scene.objects) {
    const int* model = std::get_if<int>(&object.geometry);
    for (std::size_t slot = 0; model != nullptr && slot < object.materials.size(); ++slot) {
      if (object.materials[slot]) counts.instanced += by_slot[*model][slot];
    }
  }
  return counts;
}

std::string text_of(const glm::dvec3& point) {
  return fmt::format("[{:.7g}, {:.7g}, {:.7g}]", point.x + 0.0, point.y + 0.0, point.z + 0.0);
}

std::string text_of(const Bounds& bounds) {
  if (bounds.empty()) return "none";
  return fmt::format("{} to {}, size {}", text_of(bounds.low), text_of(bounds.high), text_of(bounds.size()));
}

template <class Named>
std::string list_names(std::string_view kind, const std::vector<Named>& things) {
  std::string text = fmt::format("{}: {}\n", kind, things.size());
  for (const Named& thing : things)
    text += fmt::format("  {}\n", thing.name.empty() ? "(unnamed)" : printable(thing.name));
  return text;
}

std::string list_objects(const Scene& scene) {
  std::string text = fmt::format("objects: {}\n", scene.objects.size());
  for (const Object& object : scene.objects) {
    text += fmt::format("  {}\n", printable(object.name));
    const int* model = std::get_if<int>(&object.geometry);
    for (std::size_t slot = 0; model != nullptr && slot < object.materials.size(); ++slot) {
      const std::string part = object.name + '.' + scene.models[*model].slots[slot];
      text += fmt::format("    {}{}\n", printable(part), object.materials[slot] ? "" : " (hidden)");
    }
  }
  return text;
}

}  // namespace

Status run_check(const CheckOptions& options) {
  Job job(options.common);
  const auto scene = std::make_shared<const Scene>(job.load_scene(options.input));
  const TriangleCounts triangles = count_triangles(*scene);
  print_result(fmt::format("image: {}x{}, {} samples\nbounds: {}\ntriangles in models: {} stored, {} as placed\n",
                           scene->image.size.x, scene->image.size.y, scene->image.samples, text_of(bounds_of(*scene)),
                           triangles.stored, triangles.instanced) +
               list_names("cameras", scene->cameras) + list_names("lights", scene->lights) +
               list_names("textures", scene->textures) + list_names("materials", scene->materials) +
               list_objects(*scene) + list_names("probes", scene->probes));
  job.stats().count("triangles", triangles.stored);
  job.stats().count("instanced_triangles", triangles.instanced);
  job.finish();
  keep_until_exit(scene);
  return Status::done;
}

}  // namespace specula
