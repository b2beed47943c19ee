#include "scene/references.h"
#include "scene/toml/draft.h"

namespace specula::scene_file {
namespace {

using TextureSource = decltype(Texture::source);

constexpr std::array<std::string_view, 5> kTextureTypes{"image", "checker", "circles", "noise", "camera"};
constexpr std::array<std::string_view, 3> kWrapNames{"repeat", "clamp", "mirror"};
constexpr std::array<std::string_view, 2> kFilterNames{"linear", "nearest"};

void read_colors(Table& table, std::array<glm::vec3, 2>& colors) {
  if (const Value* value = table.find("colors")) {
    const std::vector<Value>& both = value->as_list(2, "two colours");
    colors = {both[0].as_color(), both[1].as_color()};
  }
}

void read_side(Table& table, int& size) {
  const Value* value = table.find("size");
  if (value == nullptr) return;
  size = value->as_whole(1, limits::kPictureSide);
  limits::enforce_picture(size, size, value->place.location());
}

TextureSource read_image_texture(Table& table) {
  ImageTexture image;
  table.find("file");
  if (const Value* wrap = table.find("wrap")) {
    if (wrap->kind == Value::Kind::list) wrap->as_list(2, "one mode, or two for u and v");
    const std::span<const Value> modes = wrap->as_one_or_many();
    image.wrap = {Wrap{modes.front().as_choice(kWrapNames)}, Wrap{modes.back().as_choice(kWrapNames)}};
  }
  table.read("filter", image.filter, kFilterNames);
  return image;
}

TextureSource read_checker(Table& table) {
  CheckerTexture checker;
  read_colors(table, checker.colors);
  table.read("count", checker.count, {1, 16'384});
  return checker;
}

TextureSource read_circles(Table& table) {
  CirclesTexture circles;
  read_side(table, circles.size);
  table.read("background", circles.background, &Value::as_color);
  table.read("color", circles.color, &Value::as_color);
  table.read("blur", circles.blur, kNotNegative);
  return circles;
}

TextureSource read_noise(Table& table) {
  NoiseTexture noise;
  read_side(table, noise.size);
  read_colors(table, noise.colors);
  table.read("frequency", noise.frequency, {1, 4096});
  table.read("octaves", noise.octaves, {1, 16});
  table.read("seed", noise.seed, {std::numeric_limits<int>::min(), std::numeric_limits<int>::max()});
  return noise;
}

TextureSource read_camera_texture(Table& table) {
  CameraTexture camera;
  table.find("camera");
  table.read("size", camera.size, &Value::as_picture_size);
  table.read("flip_x", camera.flip_x);
  return camera;
}

TextureSource read_source(Table& table, int type) {
  constexpr std::array kReaders{read_image_texture, read_checker, read_circles, read_noise, read_camera_texture};
  return kReaders[type](table);
}

}  // namespace

void read_textures(Draft& draft) {
  for (const Value& entry : draft.sections.textures) {
    const int index = static_cast<int>(draft.scene.textures.size());
    Table table(&entry, "texture");
    const TextureSource source = table.finish_typed(kTextureTypes, read_source);
    draft.scene.textures.push_back({entry.key, source});
    if (std::holds_alternative<CameraTexture>(source)) draft.camera_textures.emplace_back(index, table.find("camera"));
    if (!std::holds_alternative<ImageTexture>(source)) continue;
    const Value* file = table.find("file");
    if (file == nullptr) entry.fail_at_key("an image texture needs a 'file'");
    draft.pictures.emplace_back(index, existing_path(*file, draft.log));
  }
}

int texture_named(const Value& value, Draft& draft) {
  const std::string& name = value.as_text();
  const bool like_a_path = name.find_first_of("./\\") != std::string::npos;
  if (draft.textures.find(name) || !(like_a_path || find_file(value.place.source->folder, name))) {
    return draft.textures.index_of(value);
  }
  const std::filesystem::path file = existing_path(value, draft.log);
  const auto [entry, is_new] = draft.unnamed_textures.try_emplace(file.string(), draft.scene.textures.size());
  if (is_new) {
    draft.pictures.emplace_back(entry->second, file);
    draft.scene.textures.push_back({name, ImageTexture{}});
  }
  return entry->second;
}

}  // namespace specula::scene_file
