#include <fmt/core.h>

#include "scene/toml/draft.h"

namespace specula::scene_file {
namespace {

constexpr std::array<std::string_view, 3> kLightTypes{"directional", "point", "spot"};

void read_sky_source(const Value& source, Draft& draft) {
  LoadLog& log = draft.log;
  if (source.key == "color") {
    draft.scene.sky.color = source.as_color();
  } else if (source.key == "faces" && source.kind == Value::Kind::list) {
    const std::vector<Value>& faces = source.as_list(kCubeFaces, "a folder, or six pictures: px, nx, py, ny, pz, nz");
    std::array<std::filesystem::path, kCubeFaces> files;
    for (int face = 0; face < kCubeFaces; ++face) files[face] = existing_path(faces[face], log);
    draft.read_surroundings = [files, &log] { return read_faces(files, log); };
  } else {
    draft.read_surroundings = [path = existing_path(source, log), &log] { return read_surroundings(path, log); };
  }
}

void read_cone(Table& table, Light& light) {
  table.read("outer_angle", light.outer_angle, {.least = 0, .most = 90, .open_below = true});
  const Value* inner = table.find("inner_angle");
  if (inner == nullptr) return;
  light.inner_angle = static_cast<float>(inner->as_number({0, 90}));
  if (light.inner_angle > light.outer_angle) {
    inner->fail_expecting(fmt::format("at most outer_angle, {}", light.outer_angle));
  }
}

Light read_light(Table& table, int type) {
  Light light{.type = static_cast<Light::Type>(type)};
  table.read("color", light.color, &Value::as_color);
  table.read("intensity", light.intensity, kNotNegative);
  table.read("shadows", light.shadows);
  if (light.type != Light::Type::point) table.read("direction", light.direction, &Value::as_direction);
  if (light.type == Light::Type::directional) {
    table.read("angle", light.angle, {.least = 0, .most = 180, .open_above = true});
  } else {
    table.read("position", light.position, &Value::as_point);
    table.read("radius", light.radius, kNotNegative);
  }
  if (light.type == Light::Type::spot) read_cone(table, light);
  return light;
}

}  // namespace

void read_sky(Draft& draft) {
  Sky& sky = draft.scene.sky;
  Table table(draft.sections.sky);
  const Value* source = table.one_of({"color", "image", "faces"});
  table.read("axes", sky.axes, kAxesNames);
  table.read("intensity", sky.intensity, kNotNegative);
  table.read("rotation", sky.rotation);
  const Value* ambient = table.find("ambient");
  table.finish();
  if (source != nullptr) read_sky_source(*source, draft);
  if (ambient == nullptr || ambient->text == "sky") return;
  if (ambient->kind == Value::Kind::text && !ambient->text.starts_with('#')) {
    ambient->fail_expecting("a colour or \"sky\"");
  }
  sky.ambient = ambient->as_color();
}

void read_lights(Draft& draft) {
  for (const Value& entry : draft.sections.lights) {
    draft.scene.lights.push_back(Table(&entry, "light").finish_typed(kLightTypes, read_light));
    draft.scene.lights.back().name = entry.key;
  }
}

}  // namespace specula::scene_file
