#include <fmt/core.h>

#include <algorithm>

#include "base/input_file.h"
#include "base/side_by_side.h"
#include "scene/normals.h"
#include "scene/references.h"
#include "scene/toml/draft.h"

namespace specula::scene_file {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> names_beside(const fs::path& file) {
  std::vector<std::string> names;
  std::error_code failed;
  for (fs::directory_iterator entry(file.parent_path() / ".", failed), end; !failed && entry != end;
       entry.increment(failed)) {
    if (extension_of(entry->path()) == extension_of(file)) names.push_back(entry->path().filename());
  }
  std::ranges::sort(names);
  return names;
}

void set_normals(Model& model, NormalsMode mode) {
  if (mode == NormalsMode::file) return;
  side_by_side(model.meshes.size(), [&](std::size_t index) {
    Mesh& mesh = model.meshes[index];
    mesh.normals = mode == NormalsMode::smooth ? make_normals(mesh, Creases::smoothed) : Attribute<glm::vec3>{};
  });
}

void read_model(ModelRequest& request, ModelOptions options, Draft& draft) {
  options.needs_materials = request.needs_materials;
  request.content = (extension_of(request.file) == ".obj" ? read_obj : read_gltf)(request.file, options, draft.log);
  // The first use takes the model, and any others copy it before its normals change.
  std::vector<std::pair<Model*, NormalsMode>> uses;
  for (const NormalsMode mode : {NormalsMode::file, NormalsMode::flat, NormalsMode::smooth}) {
    const std::optional<int> index = request.models[static_cast<int>(mode)];
    if (!index) continue;
    Model& model = draft.scene.models[*index];
    model = uses.empty() ? std::exchange(request.content.model, {}) : Model(*uses.front().first);
    uses.emplace_back(&model, mode);
  }
  for (const auto& [model, mode] : uses) set_normals(*model, mode);
}

}  // namespace

fs::path existing_path(const Value& value, LoadLog& log) {
  const std::string& name = value.as_text();
  const fs::path& folder = value.place.source->folder;
  if (auto found = find_file(folder, name)) return *found;
  if (name.empty()) value.fail(fmt::format("'{}' needs a file's name", value.key));
  if (std::ranges::any_of(name, [](unsigned char letter) { return letter < ' '; })) {
    value.fail("in double quotes a backslash starts an escape, so put the path in single quotes or write it with /");
  }
  const fs::path file = folder / name;
  log.note_file(file);
  value.fail(
      fmt::format("cannot find '{}'{}", file.string(), suggestion(file.filename().string(), names_beside(file))));
}

void read_files(Draft& draft, ModelOptions options) {
  Scene& scene = draft.scene;
  // A cache lasts for one load, as the files may have changed before the next.
  options.pictures = std::make_shared<PictureCache>();
  std::vector<std::function<void()>> jobs;
  jobs.reserve(draft.models.size() + draft.pictures.size() + 1);
  for (ModelRequest& request : draft.models) jobs.emplace_back([&] { read_model(request, options, draft); });
  for (const auto& picture : draft.pictures) {
    jobs.emplace_back([&] {
      std::get<ImageTexture>(scene.textures[picture.first].source).picture =
          options.pictures->read(picture.second, draft.log);
    });
  }
  if (draft.read_surroundings) {
    jobs.emplace_back([&] { scene.sky.surroundings = std::make_shared<Surroundings>(draft.read_surroundings()); });
  }
  side_by_side(jobs.size(), [&](std::size_t job) { jobs[job](); });
}

}  // namespace specula::scene_file
