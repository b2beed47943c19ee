#include <fmt/core.h>

#include <map>

#include "base/input_file.h"
#include "scene/placement.h"
#include "scene/shapes.h"
#include "scene/toml/draft.h"

namespace specula::scene_file {
namespace {

constexpr std::array<std::string_view, 7> kShapeNames{"plane", "quad", "disc", "box", "sphere", "cylinder", "torus"};
constexpr std::array<std::string_view, 3> kNormalsNames{"file", "flat", "smooth"};

/// Gives each model file one request, by whatever paths the objects name it.
class Requests {
 public:
  explicit Requests(Draft& draft) : draft_(draft) {}

  int index_of(const Value& file) {
    const auto [spelling, is_new] = by_spelling_.try_emplace({file.place.source, file.as_text()});
    if (is_new) spelling->second = look_up(file);
    return spelling->second;
  }

 private:
  int look_up(const Value& file) {
    const std::filesystem::path path = existing_path(file, draft_.log);
    if (!is_model(path)) file.fail(fmt::format("'{}' is not a model: Specula reads .obj, .gltf and .glb", file.text));
    std::error_code failed;
    const std::filesystem::path real = std::filesystem::canonical(path, failed);
    draft_.log.note_file(path);
    const auto [entry, is_new] = by_file_.try_emplace(failed ? path : real, draft_.models.size());
    if (is_new) draft_.models.push_back({path});
    return entry->second;
  }

  Draft& draft_;
  std::map<std::pair<const Source*, std::string>, int> by_spelling_;
  std::map<std::filesystem::path, int> by_file_;
};

glm::dvec3 read_scale(const Value* value, const Object& object) {
  if (value == nullptr) return glm::dvec3(1);
  if (value->kind != Value::Kind::number) value->as_list(3, "a number, or three");
  glm::dvec3 scale = value->kind == Value::Kind::list ? value->as_point() : glm::dvec3(value->as_number());
  const Shape* shape = std::get_if<Shape>(&object.geometry);
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(scale[axis]) >= 1 / kLargest) continue;
    if (shape == nullptr || bounds_of(*shape).size()[axis] > 0) {
      value->fail(fmt::format("a scale of 0 in {} squashes the object to nothing", "xyz"[axis]));
    }
    // A flat shape has nothing to squash along its normal.
    scale[axis] = std::abs(scale[(axis + 1) % 3]);
  }
  return scale;
}

[[noreturn]] void fail_without_geometry(const Value& entry, const Draft& draft) {
  std::vector<std::string> others;
  for (const Value& other : draft.sections.objects) {
    if (other.key_place.source != entry.key_place.source) others.push_back(other.key);
  }
  const bool from_setting = entry.key_place.source->rank > 0;
  entry.fail_at_key(fmt::format("the object '{}' needs a 'shape' or a 'file'{}", entry.key,
                                from_setting ? suggestion(entry.key, others) : ""));
}

/// Refuses a key that does not suit the object's geometry, unless a setting has changed the geometry under it.
void refuse(const Value* key, const Value& geometry, std::string_view owner) {
  if (key == nullptr || key->key_place.source->rank < geometry.key_place.source->rank) return;
  key->fail_at_key(fmt::format("'{}' is only for {}", key->key, owner));
}

void read_geometry(Table& table, const Value& geometry, Object& object, ObjectDraft& pending, Requests& requests,
                   Draft& draft) {
  Shape shape;
  if (geometry.key == "shape") shape.kind = Shape::Kind{geometry.as_choice(kShapeNames)};
  if (shape.kind != Shape::Kind::torus) refuse(table.find("thickness"), geometry, "a torus");
  table.read("thickness", shape.thickness, {.least = 0, .most = 0.5, .open_below = true});
  NormalsMode normals = NormalsMode::file;
  table.read("normals", normals, kNormalsNames);
  if (geometry.key == "shape") {
    for (const Value* key : {pending.materials, pending.hide}) refuse(key, geometry, "an object that has a 'file'");
    if (normals == NormalsMode::flat && shape.kind >= Shape::Kind::sphere) {
      draft.log.warn(table.find("normals")->place.location(), "a round shape keeps its true normals");
    }
    object.geometry = shape;
    return;
  }
  pending.request = requests.index_of(geometry);
  ModelRequest& request = draft.models[*pending.request];
  request.needs_materials = request.needs_materials || !pending.material;
  std::optional<int>& model = request.models[static_cast<int>(normals)];
  if (!model) {
    model = static_cast<int>(draft.scene.models.size());
    draft.scene.models.emplace_back();
  }
  object.geometry = *model;
}

void read_object(const Value& entry, Requests& requests, Draft& draft) {
  Object object{.name = entry.key};
  ObjectDraft pending;
  Table table(&entry, "object");
  const Value* geometry = table.one_of({"shape", "file"});
  if (const Value* material = table.find("material")) pending.material = draft.materials.index_of(*material);
  pending.materials = table.find("materials");
  pending.hide = table.find("hide");
  if (const Value* fit = table.find("fit")) pending.fit = fit->as_number(kPositive);
  table.read("shadow", object.shadow);
  glm::dvec3 position{0}, rotation{0};
  table.read("position", position, &Value::as_point);
  table.read("rotation", rotation, &Value::as_point);
  const Value* scale = table.find("scale");
  for (const std::string_view key : {"thickness", "normals"}) table.find(key);
  table.finish();
  if (geometry == nullptr) fail_without_geometry(entry, draft);

  read_geometry(table, *geometry, object, pending, requests, draft);
  object.world_from_model = placement(position, rotation, read_scale(scale, object));
  draft.scene.objects.push_back(std::move(object));
  draft.objects.push_back(pending);
}

}  // namespace

void read_objects(Draft& draft) {
  draft.scene.objects.reserve(draft.sections.objects.size());
  draft.objects.reserve(draft.sections.objects.size());
  Requests requests(draft);
  for (const Value& entry : draft.sections.objects) read_object(entry, requests, draft);
}

}  // namespace specula::scene_file
