#include <nlohmann/json.hpp>

#include <set>

#include "scene/framing.h"
#include "scene/loading.h"
#include "scene/toml/table.h"

namespace specula {
namespace {

using glm::vec3;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class SceneFile : public Loading {
 protected:
  SceneFile() {
    beside("two.mtl", "newmtl Red\nKd 1 0 0\nnewmtl Blue\nKd 0 0 1");
    beside("two.obj", "mtllib two.mtl\nv 1 1 1\nv 5 1 1\nv 1 3 2\nusemtl Red\nf 1 2 3\nusemtl Blue\nf 3 2 1");
  }
  std::string error(const std::string& text, const std::vector<std::string>& settings = {}) {
    return error_from([&] { scene(text, settings); });
  }
  Material material(const std::string& keys) { return scene("[material.m]\n" + keys).materials.at(0); }
};

TEST_F(SceneFile, mistakes_are_located_and_explained) {
  const std::vector<std::array<std::string, 2>> cases{
      {"[sky]\ncolour = 1", ":2:1: unknown key 'colour' in [sky]; did you mean 'color'?\n  colour = 1\n  ^"},
      {"[lights.a]", "did you mean 'light'?"},
      {"[camera]\nfov = 3", "put 'fov' under [camera.NAME]"},
      {"[[object]]", "written [object.NAME]"},
      {"[object.a]\nshap = 'box'", "did you mean 'shape'?"},
      {"[object.a]", "needs a 'shape' or a 'file'"},
      {"[object.a]\nshape = 'box'\nthickness = 0.1", "only for a torus"},
      {"[object.a]\nshape = 'box'\nscale = [1, 0, 1]", "a scale of 0 in y"},
      {"[object.a]\nfile = 'tow.obj'", "did you mean 'two.obj'?"},
      {"[object.a]\nfile = 'two.obj'\nhide = ['red']",
       ":3:9: the model has no material called 'red'; did you mean 'Red'?"},
      {"[material.gold]\n[object.a]\nshape = 'box'\nmaterial = 'glod'", "did you mean 'gold'?"},
      {"[material.m]\nroughness = 1", "it belongs to type = \"pbr\""},
      {"[light.l]\nradius = 1", "it belongs to type = \"point\" or \"spot\""},
      {"[light.l]\ndirection = [0, 0, 0]", "cannot be zero"},
      {"[material.m]\ntexture = \"tex\\new\\t.png\"", "single quotes"},
      {"[material.m]\ntexture = \"C:\\Users\\a.png\"", "single quotes"},
      {"[material.m]\ncolor = #ff0000", "a colour needs quotes"},
      {"[material.m]\ncolor = '#ff00'", "must be a colour"},
      {"[image]\nsamples = true", "must be a whole number, not true"},
      {"[image]\nexposure = nan", "must be a finite number"},
      {"[image]\nsize = [99999, 1]", "past the limit"},
      {"[sky]\ncolor = 1\nimage = 'a.hdr'", "not both"},
      {"[camera.a]\n[camera.b]", "several cameras"},
      {"[camera.a]\nposition = [1, 1, 1]\nlook_at = [1, 1, 1]", "its own position"}};
  for (const auto& [text, message] : cases) EXPECT_THAT(error(text), HasSubstr(message));
}

TEST_F(SceneFile, text_that_breaks_the_parsers_assumptions_is_an_error) {
  EXPECT_THAT(error("[=a]"), HasSubstr(":1:2: "));
  EXPECT_THAT(error("\xC3\x8Ele = 1"), HasSubstr(":1:1: "));
}

TEST_F(SceneFile, a_key_of_very_many_parts_is_refused) {
  std::string key = "a";
  for (int part = 0; part < 100'000; ++part) key += ".a";
  EXPECT_THAT(error("x = '''it's'''\n" + key + " = 1"), AllOf(HasSubstr("a.toml:2"), HasSubstr("dotted key")));
  EXPECT_THAT(error("", {key + "=1"}), HasSubstr("dotted key"));
}

TEST_F(SceneFile, tint_defaults_to_the_colour_but_for_fresnel_and_classic) {
  EXPECT_THAT(std::get<Mirror>(material("type='mirror'\ncolor='#ff8000'").type).share.tint,
              IsNear(vec3(1, 0.21586, 0)));
  EXPECT_EQ(std::get<CubeLookUp>(material("type='fresnel'\ncolor=0.5").type).share.tint, vec3(1));
  EXPECT_EQ(std::get<CubeLookUp>(material("type='reflect'\ncolor=0.5\nblend='classic'").type).share.tint, vec3(1));
}

TEST_F(SceneFile, a_picture_is_read_once_and_its_alpha_cuts_out) {
  beside("leaf.png", png_of({{0, 99, 0, 255}, {0, 0, 0, 0}}));
  const Scene read = scene(
      "texture.t.file = './leaf.png'\nmaterial.b = {texture = 't', alpha_mode = 'opaque'}\n"
      "material.a = {texture = 'leaf.png', normal_map = 'leaf.png', uv_scale = [2, 3], normal_uv_offset = [1, 0]}");
  ASSERT_EQ(read.textures.size(), 2);
  EXPECT_EQ(std::get<ImageTexture>(read.textures[0].source).picture,
            std::get<ImageTexture>(read.textures[1].source).picture);
  EXPECT_EQ(read.materials[0].alpha_mode, AlphaMode::opaque);
  EXPECT_EQ(read.materials[1].alpha_mode, AlphaMode::mask);
  EXPECT_EQ(read.materials[1].normal_map.value_or(Map{}).transform * vec3(1), glm::vec2(3, 3));
}

TEST_F(SceneFile, an_object_is_scaled_then_turned_about_x_y_z_then_moved_exactly) {
  const Scene read = scene("object.a = {shape='box', scale=[1, -2, 3], rotation=[90, 450, 180], position=[10, 0, 0]}");
  EXPECT_EQ(read.objects[0].world_from_model * glm::dvec4(1), glm::dvec4(12, 3, -1, 1));
}

TEST_F(SceneFile, a_flat_shape_takes_a_zero_scale_along_its_normal) {
  EXPECT_GT(glm::determinant(scene("object.a = {shape='plane', scale=[4, 0, 2]}").objects[0].world_from_model), 0);
}

TEST_F(SceneFile, fit_sizes_centres_and_stands_the_model) {
  const Bounds bounds = bounds_of(scene("object.a = {file='two.obj', fit=2}"));
  EXPECT_THAT(bounds.low, IsNear(vec3(-1, 0, -0.25)));
  EXPECT_THAT(bounds.high, IsNear(vec3(1, 1, 0.25)));
}

TEST_F(SceneFile, objects_share_a_model_and_choose_their_own_parts) {
  const Scene read = scene(
      "[material.gold]\n[object]\nz = {file='two.obj', materials={Red='gold'}}\n"
      "a = {file='../model/two.obj', hide=['Red']}\nb = {file='two.obj', normals='flat'}\n"
      "[probe.p]\nhide = ['a.Blue', 'b']");
  EXPECT_EQ(read.models.size(), 2);
  EXPECT_THAT(read.objects[0].materials, ElementsAre(0, 1));
  EXPECT_THAT(read.objects[1].materials, ElementsAre(std::nullopt, 1));
  EXPECT_EQ(read.materials[1].color.value, vec3(0, 0, 1));
  EXPECT_THAT(read.probes[0].hide, ElementsAre(testing::FieldsAre(1, 1), testing::FieldsAre(2, std::nullopt)));
}

TEST_F(SceneFile, pictures_of_replaced_materials_are_not_read) {
  beside("two.mtl", "newmtl Red\nmap_Kd broken.png");
  beside("broken.png", "not a picture");
  EXPECT_THAT(error("object.a.file = 'two.obj'"), HasSubstr("broken.png"));
  EXPECT_THAT(scene("material.m = {}\nobject.a = {file='two.obj', material='m'}").textures, IsEmpty());
}

TEST_F(SceneFile, settings_take_bare_words_and_override_the_file) {
  const Scene read = scene("sky.image = 'gone.hdr'\nmaterial.m = {type='pbr', roughness=1}\nobject.a.file = 'two.obj'",
                           {"sky.color=#ff0000", "material.m.type=mirror", "object.a.position=[0,1,0]",
                            "object.a.hide=[Red, Blue]", "camera.7.fov=30", "image.camera=7"});
  EXPECT_EQ(read.sky.color, vec3(1, 0, 0));
  EXPECT_TRUE(std::holds_alternative<Mirror>(read.materials[0].type));
  EXPECT_EQ(read.objects[0].world_from_model[3].y, 1);
  EXPECT_THAT(read.objects[0].materials, ElementsAre(std::nullopt, std::nullopt));
  EXPECT_EQ(read.cameras[read.image.camera].lens.fov, 30);
}

TEST_F(SceneFile, a_settings_errors_name_it_and_its_paths_start_in_the_current_folder) {
  EXPECT_THAT(error("", {"image.sample=2"}), testing::StartsWith("--set image.sample=2: unknown key"));
  EXPECT_THAT(error("", {"image"}), HasSubstr("KEY=VALUE"));
  EXPECT_THAT(error("object.pot.shape = 'box'", {"object.pott.scale=2"}), HasSubstr("did you mean 'pot'?"));
  EXPECT_THAT(error("", {"object.a.file=two.obj"}), HasSubstr("cannot find 'two.obj'"));
  EXPECT_EQ(scene("", {"object.a.file=" + relative(folder / "up/model/two.obj").string()}).models.size(), 1);
}

TEST_F(SceneFile, the_camera_is_main_or_the_only_one_or_framed) {
  EXPECT_EQ(scene("[camera.a]\n[camera.main]").image.camera, 1);
  EXPECT_TRUE(scene("").cameras.at(0).framed);
  const Scene aimed = scene("camera.a.position = [0, 0, 9]\nobject.a = {shape='box', position=[1, 2, 3]}");
  EXPECT_THAT(aimed.cameras.at(0).lens.look_at, IsNear(vec3(1, 2, 3)));
}

TEST_F(SceneFile, a_models_camera_and_light_move_with_it) {
  beside("rig.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
    "extensionsUsed": ["KHR_lights_punctual"], "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}},
    "cameras": [{"name": "eye", "type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}],
    "buffers": [{"byteLength": 36, "uri": "zero.bin"}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "nodes": [{"mesh": 0}, {"camera": 0, "translation": [1, 0, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}}]})");
  beside("zero.bin", std::string(36, '\0'));
  const std::string text = "object.a = {file='rig.gltf', scale=2, position=[0, 5, 0]}";
  EXPECT_EQ(scene(text).image.camera, 0);
  const Scene read = scene(text, {"image.camera=a.eye"});
  EXPECT_THAT(read.cameras.at(read.image.camera).lens.position, IsNear(vec3(2, 5, 0)));
  EXPECT_THAT(read.lights.at(0).position, IsNear(vec3(2, 5, 0)));
  EXPECT_EQ(load_scene(folder / "up/model/rig.gltf", {.camera = "eye"}, log).image.camera, 1);
}

TEST_F(SceneFile, a_bare_model_is_the_object_model_in_the_studio) {
  const Scene read = load_scene(folder / "up/model/two.obj", {{"object.model.fit=8", "image.tonemap=aces"}}, log);
  EXPECT_TRUE(read.bare_model && read.sky.surroundings && read.image.display.tonemap == ToneMap::aces);
  EXPECT_DOUBLE_EQ(bounds_of(read).longest_side(), 8);
}

TEST_F(SceneFile, only_a_scene_with_no_light_at_all_warns) {
  const std::string box = "object.a = {shape='box', material='m'}\n[material.m]\n";
  for (const char* light : {"emission = 1", "type = 'unlit'", "[light.sun]", "[sky]\nambient = 1"}) scene(box + light);
  EXPECT_THAT(log.warnings(), IsEmpty());
  scene(box);
  EXPECT_THAT(log.warnings(), ElementsAre(HasSubstr("no light")));
}

TEST_F(SceneFile, a_setting_that_misspells_a_light_warns) {
  scene("[light.sun]", {"light.sun.intensity=2", "light.fill.type=point", "light.fill.position=[0,1,0]"});
  EXPECT_THAT(log.warnings(), IsEmpty());
  scene("[light.sun]", {"light.snu.intensity=2"});
  EXPECT_THAT(log.warnings(), ElementsAre(HasSubstr("new light 'snu'")));
}

/// Holds docs/scene.schema.json and the reader to each other.
class Schema : public SceneFile {
 protected:
  using Json = nlohmann::json;
  using Keys = std::set<std::string>;

  /// The keys that the reader asks for in the table at `path`.
  Keys reader_keys(const std::string& path, std::vector<std::string> settings) {
    settings.push_back(path + "no_such_key=1");
    try {
      scene("", settings);
    } catch (const scene_file::UnknownKey& error) {
      return {error.known.begin(), error.known.end()};
    }
    return {};
  }

  static Keys schema_keys(const Json& table) {
    Keys keys;
    for (const auto& item : table.at("properties").items()) keys.insert(item.key());
    return keys;
  }

  /// The reader takes each default and each listed word, no other word, and nothing past a bound.
  void check_values(const std::string& key, const Json& rule, const std::vector<std::string>& settings) {
    const auto message = [&](const Json& value) {
      std::vector<std::string> all = settings;
      all.push_back(key + "=" + value.dump());
      return error("", all);
    };
    EXPECT_TRUE(rule.contains("description")) << key;
    if (rule.contains("default")) {
      EXPECT_THAT(message(rule["default"]), "no error");
    }
    if (rule.contains("minimum")) {
      EXPECT_THAT(message(rule["minimum"].get<double>() - 1), HasSubstr("must be"));
    }
    if (rule.contains("maximum")) {
      EXPECT_THAT(message(rule["maximum"].get<double>() + 1), testing::Ne("no error"));
    }
    if (!rule.contains("enum")) return;
    std::string words;
    for (const Json& word : rule["enum"]) words += (words.empty() ? "" : ", ") + word.get<std::string>();
    EXPECT_THAT(message("0123456789"), testing::EndsWith("the choices are " + words));
  }

  void check_table(const std::string& path, const Json& table, const std::vector<std::string>& settings) {
    EXPECT_EQ(reader_keys(path, settings), schema_keys(table)) << path;
    for (const auto& item : table.at("properties").items()) {
      const Json& rule = item.value();
      const std::string shared = rule.value("$ref", "#").substr(1);
      if (rule.contains("const")) continue;
      check_values(path + item.key(), rule.contains("description") ? rule : schema.at(Json::json_pointer(shared)),
                   settings);
    }
  }

  const Json schema = Json::parse(std::ifstream(SPECULA_SOURCE_DIR "/docs/scene.schema.json"));
};

TEST_F(Schema, has_the_readers_keys_and_no_others) {
  beside("a.png", png_of({{1, 2, 3, 255}}));
  const Json& tables = schema.at("properties");
  EXPECT_EQ(reader_keys("", {}), schema_keys(schema));
  for (const std::string kind : {"image", "sky"}) check_table(kind + ".", tables.at(kind), {});
  for (const std::string kind : {"camera", "probe"})
    check_table(kind + ".a.", tables.at(kind).at("additionalProperties"), {});
  check_table("object.a.", tables.at("object").at("additionalProperties"), {"object.a.shape=torus"});
  for (const std::string kind : {"light", "texture", "material"}) {
    const Json& typed = tables.at(kind).at("additionalProperties");
    const Json& type_rule = typed.at("properties").at("type");
    std::vector<std::string> file;
    if (kind == "texture") file = {"texture.a.file=" + (folder / "up/model/a.png").string()};
    check_values(kind + ".a.type", type_rule, file);
    ASSERT_EQ(typed.at("anyOf").size(), type_rule.at("enum").size());
    for (const Json& variant : typed.at("anyOf")) {
      const Json& keys = variant.at("properties");
      std::vector<std::string> settings = keys.contains("file") ? file : std::vector<std::string>{};
      settings.push_back(kind + ".a.type=" + keys.at("type").at("const").dump());
      check_table(kind + ".a.", variant, settings);
    }
  }
}

}  // namespace
}  // namespace specula
