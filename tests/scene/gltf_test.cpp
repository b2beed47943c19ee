#include <cmath>
#include <numbers>

#include "scene/gltf_fixture.h"
#include "scene/tangents.h"

namespace specula {
namespace {

using glm::uvec3;
using glm::vec2;
using glm::vec3;
using glm::vec4;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

MATCHER_P(IsCloseTo, expected, "") { return glm::distance(decltype(expected)(arg), expected) < 1e-3; }

vec3 placed(const Node& node, const vec3& point) { return node.model_from_mesh * glm::dvec4(point, 1); }

const Picture& picture_of(const ModelFile& file, const Map& map) {
  return *std::get<ImageTexture>(file.textures.at(map.texture).source).picture;
}

TEST_F(Gltf, ABareTriangleIsFlatAndHasTheDefaultMaterial) {
  const ModelFile file = read();
  EXPECT_THAT(file.model.meshes.at(0).positions, ElementsAre(vec3(0), vec3(2, 0, 0), vec3(0, 3, 0)));
  EXPECT_TRUE(file.model.meshes[0].normals.empty());
  EXPECT_THAT(file.model.slots, ElementsAre("default"));
  EXPECT_EQ(std::get<Pbr>(file.materials.at(0).type).metallic.value, 1);
  EXPECT_FALSE(file.materials[0].two_sided);
  EXPECT_THAT(log.warnings(), IsEmpty());
}

TEST_F(Gltf, EmbeddedDataOfAnyTypeIsRead) {
  set(R"("buffers": [{"uri": "data:;base64,AAAAAgAAAAP/AA==", "byteLength": 10}],
         "bufferViews": [{"buffer": 0, "byteLength": 9}],
         "accessors": [{"bufferView": 0, "componentType": 5120, "type": "VEC3", "count": 3}])");
  EXPECT_THAT(read().model.meshes.at(0).positions, ElementsAre(vec3(0), vec3(2, 0, 0), vec3(0, 3, -1)));
}

TEST_F(Gltf, StripsAndFansKeepTheirWinding) {
  attribute("POSITION") = accessor("VEC3", std::vector<float>(12));
  primitive()["mode"] = 5;
  EXPECT_THAT(read().model.meshes.at(0).triangles, ElementsAre(uvec3(0, 1, 2), uvec3(1, 3, 2)));
  primitive()["mode"] = 6;
  EXPECT_THAT(read().model.meshes.at(0).triangles, ElementsAre(uvec3(1, 2, 0), uvec3(2, 3, 0)));
}

TEST_F(Gltf, InterleavedSparseAndQuantizedDataAreRead) {
  const int uvs = attribute("TEXCOORD_1") = accessor<std::uint8_t>("VEC2", {0, 0, 9, 9, 255, 51, 9, 9, 0, 255}, true);
  root["accessors"][uvs]["count"] = 3;
  root["bufferViews"].back()["byteStride"] = 4;
  attribute("NORMAL") = accessor<std::int8_t>("VEC3", {0, 0, -128, 0, 0, -127, 0, 0, -127}, true);
  root["accessors"][0]["sparse"] = {{"count", 1},
                                    {"indices", {{"bufferView", view<std::uint8_t>({1})}, {"componentType", 5'121}}},
                                    {"values", {{"bufferView", view<float>({7, 8, 9})}}}};
  const Mesh mesh = read().model.meshes.at(0);
  EXPECT_THAT(mesh.positions, ElementsAre(vec3(0), vec3(7, 8, 9), vec3(0, 3, 0)));
  EXPECT_THAT(mesh.uvs[1].values, ElementsAre(vec2(0, 1), IsCloseTo(vec2(1, 0.8)), vec2(0, 0)));
  EXPECT_THAT(mesh.normals.values, Each(vec3(0, 0, -1)));
  EXPECT_THAT(refusal("/accessors/0/sparse/count", "2"), HasSubstr("past the end"));
}

TEST_F(Gltf, OnlyTheVerticesInUseAreRead) {
  root["accessors"][0] = Json::parse(R"({"componentType": 5126, "type": "VEC3", "count": 4000000000})");
  primitive()["indices"] = accessor<std::uint16_t>("SCALAR", {60'000, 5, 700});
  const Mesh mesh = read().model.meshes.at(0);
  EXPECT_EQ(mesh.positions.size(), 3);
  EXPECT_THAT(mesh.triangles, ElementsAre(uvec3(2, 0, 1)));
}

TEST_F(Gltf, PrimitivesBecomePartsWithUniqueNames) {
  set(R"("materials": [{"name": "paint"}, {"name": "unused"}, {"name": "paint"}, {}])");
  const Json plain = primitive();
  attribute("COLOR_0") = accessor("VEC3", std::vector<float>(9, 0.5F));
  primitive()["material"] = 3;
  for (const int material : {0, 2, 0}) {
    root["meshes"][0]["primitives"].push_back(plain);
    root["meshes"][0]["primitives"].back()["material"] = material;
  }
  const Model model = read().model;
  EXPECT_THAT(model.slots, ElementsAre("paint", "paint_2", "material_3"));
  const Mesh& mesh = model.meshes.at(0);
  ASSERT_EQ(mesh.parts.size(), 3);
  EXPECT_EQ(mesh.parts[0].count, 2);
  EXPECT_EQ(mesh.colors.values[mesh.triangles[0].x], vec4(1));
  EXPECT_EQ(mesh.colors.values[mesh.triangles[mesh.parts[2].first].x], vec4(0.5, 0.5, 0.5, 1));
}

TEST_F(Gltf, NodesOfTheDefaultSceneShareTheirMesh) {
  set(R"("scene": 1, "scenes": [{"nodes": [3]}, {"nodes": [0]}], "nodes": [
    {"mesh": 0, "children": [1, 2], "translation": [0, 0, 5], "rotation": [0, 0, 1, 1], "scale": [-2, 1, 1]},
    {"mesh": 0, "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,0,1]}, {"mesh": 0, "scale": [0, 0, 0]}, {"mesh": 0}])");
  root["nodes"][1]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
      accessor<float>("VEC3", {0, 0, 0, 0, 7, 0});
  const Model model = read().model;
  EXPECT_EQ(model.meshes.size(), 1);
  ASSERT_EQ(model.nodes.size(), 3);
  EXPECT_THAT(placed(model.nodes[0], {1, 0, 0}), IsCloseTo(vec3(0, -2, 5)));
  EXPECT_THAT(placed(model.nodes[2], {1, 0, 0}), IsCloseTo(vec3(-7, -4, 5)));
}

TEST_F(Gltf, WeightsOnANodeReplaceThoseOfItsMesh) {
  set(R"("scenes": [{"nodes": [0, 1]}], "nodes": [{"mesh": 0}, {"mesh": 0, "weights": [0.25]}])");
  root["meshes"][0]["weights"] = {0.5};
  primitive()["targets"][0]["POSITION"] = accessor<float>("VEC3", {0, 0, 4, 0, 0, 0, 0, 0, 0});
  const Model model = read().model;
  EXPECT_EQ(model.meshes.at(model.nodes.at(0).mesh).positions[0], vec3(0, 0, 2));
  EXPECT_EQ(model.meshes.at(model.nodes.at(1).mesh).positions[0], vec3(0, 0, 1));
}

TEST_F(Gltf, JointsAlonePlaceASkinnedMesh) {
  set(R"("skins": [{"joints": [1, 2]}], "nodes": [{"mesh": 0, "skin": 0, "translation": [50, 0, 0]},
         {"translation": [0, 0, 4]}, {"rotation": [0, 1, 0, 1]}])");
  attribute("NORMAL") = accessor<float>("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1});
  attribute("JOINTS_0") = accessor<std::uint8_t>("VEC4", {0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0});
  attribute("WEIGHTS_0") = accessor<float>("VEC4", {0.25F, 0.75F, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
  const auto posed = [&](int vertex) {
    const Model model = read().model;
    return placed(model.nodes.at(0), model.meshes[0].positions[vertex] + vec3(model.meshes[0].origin));
  };
  EXPECT_THAT(posed(0), IsCloseTo(vec3(0, 0, 1)));
  EXPECT_THAT(posed(1), IsCloseTo(vec3(0, 0, -2)));
  EXPECT_THAT(read().model.meshes[0].normals.values[1], IsCloseTo(vec3(1, 0, 0)));
  EXPECT_THAT(log.warnings(), IsEmpty());
  EXPECT_THAT(refusal("/skins/0/joints", "[1]"), HasSubstr("joint 1"));
  root.erase("buffers");
  root["skins"][0]["inverseBindMatrices"] = accessor<float>(
      "MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -3, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
  EXPECT_THAT(posed(2), IsCloseTo(vec3(0, 0, 4)));
}

TEST_F(Gltf, CamerasAndLightsFollowTheirNodes) {
  set(R"("scenes": [{"nodes": [0, 1, 2]}], "nodes": [{"mesh": 0},
    {"camera": 0, "name": "side", "translation": [5, 0, 0], "rotation": [0, 1, 0, 1], "scale": [3, 3, 3],
     "extensions": {"KHR_lights_punctual": {"light": 0}}}, {"camera": 1}],
    "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.5}},
                {"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 2, "znear": 0, "zfar": 9}}],
    "extensions": {"KHR_lights_punctual": {"lights": [
      {"type": "spot", "name": "lamp", "intensity": 2, "range": 7, "spot": {"outerConeAngle": 0.5}}]}})");
  const ModelFile file = read();
  EXPECT_EQ(file.cameras.at(0).name, "side");
  EXPECT_THAT(file.cameras[0].lens.look_at, IsCloseTo(vec3(4, 0, 0)));
  EXPECT_NEAR(file.cameras[0].lens.fov, 57.296, 1e-3);
  EXPECT_EQ(file.cameras.at(1).name, "camera_1");
  EXPECT_EQ(file.cameras[1].lens.ortho_height, 4);
  EXPECT_EQ(file.lights.at(0).name, "lamp");
  EXPECT_THAT(file.lights[0].direction, IsCloseTo(vec3(-1, 0, 0)));
  EXPECT_FLOAT_EQ(file.lights[0].intensity, 2 / std::numbers::pi);
  EXPECT_NEAR(file.lights[0].outer_angle, 28.648, 1e-3);
  EXPECT_EQ(file.lights[0].range, 7);
}

TEST_F(Gltf, MaterialsKeepTheirFactorsMapsAndExtensions) {
  folder.write("a/b/50%25.png", png(9));
  folder.write("a/b/broken.png", "never decoded");
  primitive()["material"] = 0;
  set(R"("images": [{"uri": "50%25.png"}, {"uri": "broken.png"}], "samplers": [{"wrapT": 33648, "magFilter": 9728}],
    "textures": [{"source": 0, "sampler": 0}, {"source": 0}, {"source": 1}],
    "materials": [{"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, "emissiveFactor": [1, 0.5, 0],
      "pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 0.5], "metallicRoughnessTexture": {"index": 1},
        "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform":
          {"offset": [0.5, 0.25], "scale": [2, 3], "rotation": 1.5707963, "texCoord": 1}}}},
      "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 8}, "KHR_materials_ior": {"ior": 2},
        "KHR_materials_transmission": {"transmissionFactor": 0.5},
        "KHR_materials_volume": {"thicknessFactor": 3, "attenuationDistance": 4},
        "KHR_materials_specular": {"specularTexture": {"index": 1}, "specularColorFactor": [2, 1, 0]},
        "KHR_materials_clearcoat": {"clearcoatTexture": {"index": 2}}}}])");
  const ModelFile file = read();
  const Material& material = file.materials.at(0);
  const Pbr& pbr = std::get<Pbr>(material.type);
  EXPECT_EQ(material.alpha_mode, AlphaMode::mask);
  EXPECT_EQ(vec2(material.alpha.value, material.alpha_cutoff), vec2(0.5, 0.25));
  EXPECT_EQ(material.emission.value, vec3(8, 4, 0));
  EXPECT_EQ(vec4(pbr.ior, pbr.transmission.value, pbr.thickness.value, pbr.attenuation_distance), vec4(2, 0.5, 3, 4));
  EXPECT_EQ(
      uvec3(pbr.roughness.map.value().channel, pbr.metallic.map.value().channel, pbr.specular.map.value().channel),
      uvec3(1, 2, 3));
  const Map& color = material.color.map.value();
  EXPECT_EQ(color.uv_set, 1);
  // From the top-left, (1, 0.25) is scaled to (2, 0.75), turned to (0.75, -2) and moved to (1.25, -1.75).
  EXPECT_THAT(color.transform * vec3(1, 0.75, 1), IsCloseTo(vec2(1.25, 2.75)));
  EXPECT_THAT(std::get<ImageTexture>(file.textures[color.texture].source).wrap,
              ElementsAre(Wrap::repeat, Wrap::mirror));
  EXPECT_EQ(&picture_of(file, color), &picture_of(file, *pbr.metallic.map));
  root["materials"][0]["extensions"]["KHR_materials_unlit"] = Json::object();
  EXPECT_TRUE(std::holds_alternative<Unlit>(read().materials[0].type));
}

TEST_F(Gltf, ImagesOverTheSameBytesAreDecodedOnce) {
  const std::string file = png(9);
  const int bytes = view(std::vector<char>(file.begin(), file.end()));
  primitive()["material"] = 0;
  root["images"] = {{{"bufferView", bytes}}, {{"bufferView", bytes}}};
  set(R"("textures": [{"source": 0}, {"source": 1}],
         "materials": [{"normalTexture": {"index": 0}, "occlusionTexture": {"index": 1}}])");
  const ModelFile model = read();
  EXPECT_EQ(&picture_of(model, {.texture = 0}), &picture_of(model, {.texture = 1}));
}

TEST_F(Gltf, WhatIsLeftOutIsNamedInAWarning) {
  primitive()["material"] = 0;
  root["meshes"][0]["primitives"].push_back({{"attributes", {{"POSITION", 0}}}, {"mode", 1}});
  set(R"("extensionsUsed": ["KHR_materials_sheen"], "images": [{"uri": "lost.png"}], "textures": [{"source": 0}],
         "materials": [{"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0}}])");
  EXPECT_EQ(read().materials.at(0).emission.value, vec3(0));
  EXPECT_THAT(log.warnings(), ElementsAre(HasSubstr("lines"), HasSubstr("KHR_materials_sheen"), HasSubstr("lost.png")));
}

TEST_F(Gltf, BinaryFilesAndDracoAreRead) {
  const std::filesystem::path seeds = SPECULA_SOURCE_DIR "/tests/fuzz/seeds/glb";
  const ModelFile posed = read_gltf(seeds / "posed.glb", {}, log);
  EXPECT_EQ(width_of(picture_of(posed, posed.materials.at(1).color.map.value())), 5);
  const Mesh mesh = read_gltf(seeds / "draco.glb", {}, log).model.meshes.at(0);
  EXPECT_EQ(mesh.triangles.size(), 2);
  EXPECT_THAT(mesh.parts.at(0).bounds.high, IsCloseTo(vec3(2, 3, 0)));
  EXPECT_THAT(mesh.colors.values.at(3), IsCloseTo(vec4(1, 0.2, 0, 1)));
  std::string whole(as_text(InputFile(seeds / "draco.glb", limits::kGltfBytes, log).read_all()));
  for (std::size_t size = 0; size < whole.size(); size += 7) refusal("", whole.substr(0, size));
  whole[whole.find("DRACO")] = 'd';
  EXPECT_THAT(refusal("", whole), HasSubstr("Draco"));
}

TEST_F(Gltf, EachBrokenReferenceIsRefusedWithItsCause) {
  const int far_index = accessor<std::uint8_t>("SCALAR", {0, 1, 3});
  const int not_finite = accessor("VEC3", std::vector<float>(9, NAN));
  folder.write("secret.bin", buffer);
  const std::vector<std::array<std::string, 3>> cases{
      {"/accessors/0/count", "6", "accessor 0 runs past"},
      {"/accessors/0/byteOffset", "18446744073709551615", "accessor 0 runs past"},
      {"/bufferViews/0/byteLength", "4000", "buffer view 0 runs past"},
      {"/bufferViews/0/buffer", "1", "buffer 1"},
      {"/accessors/0/type", R"("SCALAR")", "POSITION has the wrong type"},
      {"/meshes/0/primitives/0/indices", std::to_string(far_index), "vertex 3"},
      {"/meshes/0/primitives/0/attributes/POSITION", std::to_string(not_finite), "not a finite number"},
      {"/meshes/0/primitives/0/material", "4", "material 4"},
      {"/nodes", R"([{"children": [1]}, {"children": [0], "mesh": 0}])", "cycle"},
      {"/nodes", R"([{"children": [1, 1]}, {"mesh": 0}])", "two parents"},
      {"/nodes/0/scale", "[1, 2]", "too few"},
      {"/nodes/0/mesh", "-2", "mesh -2"},
      {"/scene", "1", "scene 1"},
      {"/scenes/0/nodes", "[]", "no triangles"},
      {"/asset/version", R"("1.0")", "only 2.0"},
      {"/extensionsRequired", R"(["EXT_meshopt_compression"])", "EXT_meshopt_compression"},
      {"/buffers", R"([{"uri": "lost.bin", "byteLength": 9}])", "'lost.bin' is missing"},
      {"/buffers", R"([{"uri": "a+b c.bin", "byteLength": 4000000000}])", "cut short"},
      {"/buffers", R"([{"uri": "../../secret.bin", "byteLength": 36}])", "--allow"},
      {"/buffers", R"([{"uri": 7}])", "not valid glTF"}};
  for (const auto& [pointer, value, cause] : cases) EXPECT_THAT(refusal(pointer, value), HasSubstr(cause));
  EXPECT_THAT(refusal("", "{\n  \"asset\": {,}\n}"), HasSubstr("model.gltf:2:13: "));
}

TEST_F(Gltf, ClaimsPastTheLimitsAreRefused) {
  EXPECT_THAT(refusal("", std::string(100'000, '[')), HasSubstr("levels of nesting"));
  EXPECT_THAT(refusal("/accessors/0", R"({"componentType": 5126, "type": "VEC3", "count": 300000000})"),
              HasSubstr("file of this size"));
  root["accessors"][0] = Json::parse(R"({"componentType": 5126, "type": "VEC3", "count": 300000})");
  EXPECT_THAT(refusal("/meshes/0/weights", Json(std::vector<int>(1'000, 1)).dump()), HasSubstr("file of this size"));
  root["accessors"].push_back(Json::parse(R"({"componentType": 5126, "type": "VEC3", "count": 4000000000})"));
  EXPECT_THAT(refusal("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", "1"), HasSubstr("instances"));
}

TEST_F(Gltf, MadeTangentsAgreeWithTheFilesConvention) {
  // The picture stands upright on the triangle, for which glTF's tangent is (1, 0, 0, 1).
  attribute("TEXCOORD_0") = accessor<float>("VEC2", {0, 1, 1, 1, 0, 0});
  EXPECT_THAT(make_tangents(read().model.meshes.at(0), 0).values, Each(vec4(1, 0, 0, 1)));
}

vec4 tangent_at(const Mesh& mesh, int triangle, int corner) {
  const Attribute<vec4> tangents = make_tangents(mesh, 0);
  return tangents.values[mesh.corners_of(tangents)[triangle][corner]];
}

TEST(Tangents, MirroredUvsSplitAtTheSeam) {
  Mesh mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}}, .triangles = {{0, 1, 2}, {0, 2, 3}}};
  mesh.uvs[0].values = {{0, 0}, {1, 0}, {0, 1}, {1, 0}};
  EXPECT_EQ(tangent_at(mesh, 0, 0), vec4(1, 0, 0, 1));
  EXPECT_EQ(tangent_at(mesh, 1, 0), vec4(-1, 0, 0, -1));
}

TEST(Tangents, CornersAreWeldedByValueAndWeightedByAngle) {
  // A corner of 90 degrees whose u runs along +x, and one of 45 whose u runs along (1, -1).
  Mesh mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}, {-5, 5, 0}}, .triangles = {{0, 1, 2}, {3, 2, 4}}};
  mesh.uvs[0].values = {{0, 0}, {1, 0}, {0, 1}, {0, 0}, {-1, 0}};
  const vec4 expected(glm::normalize(vec3(2 + std::sqrt(0.5), -std::sqrt(0.5), 0)), 1);
  EXPECT_THAT(tangent_at(mesh, 0, 0), IsCloseTo(expected));
  EXPECT_THAT(tangent_at(mesh, 1, 0), IsCloseTo(expected));
}

TEST(Tangents, UvsWithNoAreaStillGiveAUnitTangent) {
  Mesh mesh{.positions = {{0, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .triangles = {{0, 1, 2}}};
  mesh.uvs[0].values.assign(3, vec2(0.5));
  EXPECT_EQ(tangent_at(mesh, 0, 0), vec4(0, 1, 0, 1));
}

}  // namespace
}  // namespace specula
