// Gives each object what only its model can tell: its fit, its parts' materials, and the file's cameras and lights.
#include <fmt/core.h>

#include <algorithm>

#include "scene/material_maps.h"
#include "scene/placement.h"
#include "scene/shapes.h"
#include "scene/toml/draft.h"

namespace specula::scene_file {
namespace {

/// What objects have taken from one model file so far. A material or texture joins the scene when it is first used.
struct Adopted {
  std::unordered_map<int, int> materials, textures;
  std::optional<Bounds> bounds;
};

class ObjectLinker {
 public:
  explicit ObjectLinker(Draft& draft) : draft_(draft), scene_(draft.scene), adopted_(draft.models.size()) {}

  void link(std::size_t index) {
    Object& object = scene_.objects[index];
    const ObjectDraft& pending = draft_.objects[index];
    const Value& entry = draft_.sections.objects[index];
    if (!pending.request) {
      object.materials = {pending.material ? *pending.material : plain()};
      if (pending.fit) object.world_from_model *= fitting(bounds_of(std::get<Shape>(object.geometry)), *pending.fit);
      count(1, instances_, limits::kInstances, entry);
      return;
    }
    const int request = *pending.request;
    const Model& model = scene_.models[std::get<int>(object.geometry)];
    count(model.nodes.size(), instances_, limits::kInstances, entry);
    count(draft_.models[request].content.lights.size(), lights_, limits::kLights, entry);
    if (pending.fit) {
      std::optional<Bounds>& bounds = adopted_[request].bounds;
      if (!bounds) bounds = tight_bounds_of(model);
      object.world_from_model *= fitting(*bounds, *pending.fit);
    }
    choose_materials(object, pending, request, model.slots);
    adopt_cameras_and_lights(object, draft_.models[request].content);
  }

 private:
  static void count(std::size_t more, std::size_t& total, const Limit& limit, const Value& entry) {
    total += more;
    if (total > limit.most) limit.enforce(total, entry.key_place.location());
  }

  int plain() {
    if (!plain_) {
      plain_ = static_cast<int>(scene_.materials.size());
      scene_.materials.push_back(plain_material("default"));
    }
    return *plain_;
  }

  int adopt_material(int request, int slot) {
    Adopted& adopted = adopted_[request];
    const ModelFile& file = draft_.models[request].content;
    const auto [material, is_new] = adopted.materials.try_emplace(slot, scene_.materials.size());
    if (is_new) {
      renumber_textures(scene_.materials.emplace_back(file.materials[slot]), [&](int own) {
        const auto texture = adopted.textures.try_emplace(own, scene_.textures.size());
        if (texture.second) scene_.textures.push_back(file.textures[own]);
        return texture.first->second;
      });
    }
    return material->second;
  }

  void choose_materials(Object& object, const ObjectDraft& pending, int request,
                        const std::vector<std::string>& slots) {
    constexpr int kOwn = -1;
    object.materials.assign(slots.size(), pending.material.value_or(kOwn));
    if (pending.materials != nullptr) {
      for (const Value& pair : pending.materials->as_table()) {
        for (const int slot : slots_named(pair.key, pair.key_place, slots)) {
          object.materials[slot] = draft_.materials.index_of(pair);
        }
      }
    }
    if (pending.hide != nullptr) {
      for (const Value& part : pending.hide->as_one_or_many()) {
        const std::string& name = part.as_text();
        const bool in_full = name.starts_with(object.name + '.') && std::ranges::count(slots, name) == 0;
        for (const int slot : slots_named(name.substr(in_full ? object.name.size() + 1 : 0), part.place, slots)) {
          object.materials[slot].reset();
        }
      }
    }
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
      if (object.materials[slot] == kOwn) object.materials[slot] = adopt_material(request, static_cast<int>(slot));
    }
  }

  void adopt_cameras_and_lights(const Object& object, const ModelFile& file) {
    for (const Camera& camera : file.cameras) {
      const int index = static_cast<int>(scene_.cameras.size());
      const std::string full_name = fmt::format("{}.{}", object.name, camera.name);
      const bool by_own_name = scene_.bare_model && draft_.cameras.add(camera.name, index);
      draft_.cameras.add(full_name, index);
      scene_.cameras.push_back({by_own_name ? camera.name : full_name, moved(camera.lens, object.world_from_model)});
    }
    for (const Light& light : file.lights) {
      scene_.lights.push_back(moved(light, object.world_from_model));
      if (!scene_.bare_model) scene_.lights.back().name = fmt::format("{}.{}", object.name, light.name);
    }
  }

  Draft& draft_;
  Scene& scene_;
  std::vector<Adopted> adopted_;
  std::optional<int> plain_;
  std::size_t instances_ = 0, lights_ = scene_.lights.size();
};

}  // namespace

std::vector<int> slots_named(const std::string& name, const Place& place, const std::vector<std::string>& slots) {
  std::vector<int> found;
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    if (slots[slot] == name) found.push_back(static_cast<int>(slot));
  }
  if (!found.empty()) return found;
  throw Error(place.location(), fmt::format("the model has no material called '{}'{}", name, suggestion(name, slots)));
}

void link_objects(Draft& draft) {
  ObjectLinker linker(draft);
  for (std::size_t index = 0; index < draft.objects.size(); ++index) linker.link(index);
}

}  // namespace specula::scene_file
