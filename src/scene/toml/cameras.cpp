#include <fmt/core.h>

#include <algorithm>

#include "scene/framing.h"
#include "scene/toml/draft.h"

namespace specula::scene_file {
namespace {

int chosen_camera(const Draft& draft, const std::optional<std::string>& choice) {
  if (choice) {
    if (const std::optional<int> index = draft.cameras.find(*choice)) return *index;
    throw Error({"--camera"}, draft.cameras.complaint(*choice));
  }
  if (draft.chosen_camera != nullptr) return draft.cameras.index_of(*draft.chosen_camera);
  const std::span<const Value> own = draft.sections.cameras;
  if (own.size() <= 1) return 0;
  const auto main = std::ranges::find(own, "main", &Value::key);
  if (main != own.end()) return static_cast<int>(main - own.begin());
  own[1].fail_at_key(fmt::format(
      "the scene has several cameras, such as '{}' and '{}', and none is 'main': choose with image.camera or --camera",
      own[0].key, own[1].key));
}

void aim_cameras(Draft& draft) {
  Scene& scene = draft.scene;
  const glm::dvec3 centre = draft.unaimed_cameras.empty() ? glm::dvec3(0) : bounds_of(scene).centre();
  for (const int index : draft.unaimed_cameras) {
    Lens& lens = scene.cameras[index].lens;
    const bool at_centre = glm::distance(centre, lens.position) < 1 / kLargest;
    lens.look_at = at_centre ? centre - glm::dvec3(0, 0, 1) : centre;
  }
  for (Camera& camera : scene.cameras) {
    if (camera.framed) camera.lens = framed_lens(scene, camera.lens, scene.image.size);
  }
}

void read_camera(const Value& entry, Draft& draft) {
  Camera camera{.name = entry.key};
  Lens& lens = camera.lens;
  Table table(&entry, "camera");
  const Value *position = table.find("position"), *look_at = table.find("look_at");
  table.read("up", lens.up, &Value::as_direction);
  table.read("near", lens.near, kNotNegative);
  const Value* field = table.one_of({"fov", "ortho_height"});
  table.finish();
  if (field != nullptr && field->key == "fov") lens.fov = field->as_number({0, 180, true, true});
  if (field != nullptr && field->key == "ortho_height") lens.ortho_height = field->as_number(kPositive);

  camera.framed = position == nullptr;
  if (position != nullptr) lens.position = position->as_point();
  if (look_at == nullptr) {
    draft.unaimed_cameras.push_back(static_cast<int>(draft.scene.cameras.size()));
  } else {
    lens.look_at = look_at->as_point();
    if (camera.framed) {
      draft.log.warn(look_at->key_place.location(), "a camera with no position frames the scene, and ignores look_at");
    } else if (glm::distance(lens.position, lens.look_at) < 1 / kLargest) {
      look_at->fail("the camera looks at its own position, so it has no direction");
    }
  }
  draft.scene.cameras.push_back(std::move(camera));
}

}  // namespace

void read_cameras(Draft& draft) {
  for (const Value& entry : draft.sections.cameras) read_camera(entry, draft);
  if (!draft.scene.cameras.empty()) return;
  // A longer lens, as catalogues use, distorts a model less.
  const Lens lens = draft.scene.bare_model ? Lens{.fov = 28} : Lens{};
  draft.scene.cameras.push_back({.name = "main", .lens = lens, .framed = true});
  draft.cameras.add("main", 0);
}

void link_cameras(Draft& draft, const std::optional<std::string>& choice) {
  Scene& scene = draft.scene;
  scene.image.camera = chosen_camera(draft, choice);
  for (const auto& [texture, name] : draft.camera_textures) {
    std::get<CameraTexture>(scene.textures[texture].source).camera =
        name == nullptr ? scene.image.camera : draft.cameras.index_of(*name);
  }
  aim_cameras(draft);
}

}  // namespace specula::scene_file
