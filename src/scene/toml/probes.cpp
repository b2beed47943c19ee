#include <fmt/core.h>

#include "scene/toml/draft.h"

namespace specula::scene_file {
namespace {

Bounds read_box(const Value& value) {
  Bounds box;
  for (const Value& corner : value.as_list(2, "two corners, [[x, y, z], [x, y, z]]")) box.add(corner.as_point());
  if (glm::any(glm::equal(box.low, box.high))) value.fail("the box's corners must differ in x, in y and in z");
  return box;
}

/// Adds what OBJECT or OBJECT.MATERIAL names. Either name may have dots of its own.
void add_parts(const Value& value, const Names& objects, const Scene& scene, std::vector<PartName>& parts) {
  const std::string& name = value.as_text();
  if (const std::optional<int> object = objects.find(name)) {
    parts.push_back({*object});
    return;
  }
  for (std::size_t dot = name.find('.'); dot != std::string::npos; dot = name.find('.', dot + 1)) {
    const std::optional<int> object = objects.find(name.substr(0, dot));
    const int* model = object ? std::get_if<int>(&scene.objects[*object].geometry) : nullptr;
    if (!object || model == nullptr) continue;
    const std::vector<std::string>& slots = scene.models[*model].slots;
    for (const int slot : slots_named(name.substr(dot + 1), value.place, slots)) parts.push_back({*object, slot});
    return;
  }
  value.fail(objects.complaint(name));
}

}  // namespace

void read_probes(Draft& draft) {
  for (const Value& entry : draft.sections.probes) {
    if (entry.key == "sky" || entry.key == "own") {
      entry.fail_at_key(fmt::format("a probe cannot be called '{0}', since cubemap = \"{0}\" is taken", entry.key));
    }
    Probe probe{.name = entry.key};
    Table table(&entry, "probe");
    table.read("position", probe.position, &Value::as_point);
    table.read("size", probe.size, 1, limits::kCubeSide);
    if (const Value* hide = table.find("hide")) draft.probe_hides.emplace_back(draft.scene.probes.size(), hide);
    if (const Value* box = table.find("box")) probe.box = read_box(*box);
    table.read("golden", probe.golden);
    table.finish();
    draft.scene.probes.push_back(std::move(probe));
  }
}

void link_probes(Draft& draft) {
  if (draft.probe_hides.empty()) return;
  const Names objects("object", draft.sections.objects);
  for (const auto& [probe, hide] : draft.probe_hides) {
    for (const Value& name : hide->as_one_or_many()) {
      add_parts(name, objects, draft.scene, draft.scene.probes[probe].hide);
    }
  }
}

}  // namespace specula::scene_file
