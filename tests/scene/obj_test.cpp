#include <fmt/core.h>
#include <tbb/global_control.h>
#include <tiny_obj_loader.h>

#include <random>

#include "scene/loading.h"
#include "scene/mesh_bounds.h"

namespace specula {
namespace {

using glm::uvec3;
using glm::vec3;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Obj : public Loading {
 protected:
  Mesh mesh(const std::string& text) { return obj(text).model.meshes.at(0); }
  std::string error(const std::string& text) {
    return error_from([&] { obj(text); });
  }
  ModelFile with_mtl(const std::string& statements) {
    beside("a.mtl", "newmtl first\nKd 0.1 0.2 0.3\nnewmtl m\n" + statements);
    return obj("mtllib a.mtl\nusemtl m\n" + kTriangleObj);
  }
  Material material(const std::string& statements) { return with_mtl(statements).materials.at(0); }
  std::string mtl_error(const std::string& statements) {
    return error_from([&] { material(statements); });
  }
};

double area_of(const Mesh& mesh) {
  double area = 0;
  for (const uvec3& t : mesh.triangles) {
    const auto& at = mesh.positions;
    area += glm::length(glm::cross(at[t.y] - at[t.x], at[t.z] - at[t.x])) / 2;
  }
  return area;
}

/// Many chunks of triangles and flat convex quads, with indices of both signs and three materials in turn.
std::string random_obj() {
  std::mt19937 random(7);
  const auto number = [&] { return " " + std::to_string(std::uniform_real_distribution<>(-2, 2)(random)); };
  std::string text = "mtllib a.mtl\n";
  for (int face = 0; face < 3000; ++face) {
    if (face % 50 == 0) text += "usemtl m" + std::to_string(face / 50 % 3) + "\n";
    const std::string z = number();
    const std::string lean = std::to_string(1 + random() % 40 / 100.0 + (face % 4 < 2 ? 0.1 : -0.5));
    text += fmt::format("v 0 0{0}\nv 1 0{0}\nv {1} {1}{0}\nv 0 1{0}\n", z, lean);
    text += "vt" + number() + number() + "\nvn" + number() + number() + number() + "\nf";
    for (int corner = 0; corner < 3 + face % 2; ++corner) {
      text += " " + std::to_string(face % 3 == 0 ? corner - 4 : 4 * face + corner + 1) + "/" +
              std::to_string(1 + random() % (face + 1)) + "/-" + std::to_string(1 + random() % (face + 1));
    }
    text += "\n";
  }
  return text;
}

TEST_F(Obj, geometry_is_what_tinyobjloader_reads) {
  beside("a.mtl", "newmtl m0\nnewmtl m1\nnewmtl m2\n");
  const Mesh ours = mesh(random_obj());
  tinyobj::ObjReader reader;
  ASSERT_TRUE(reader.ParseFromFile(folder / "up/model/a.obj"));
  const tinyobj::attrib_t& theirs = reader.GetAttrib();
  const tinyobj::mesh_t& faces = reader.GetShapes().at(0).mesh;
  ASSERT_EQ(ours.triangles.size(), faces.material_ids.size());
  std::vector<MeshPart> parts = ours.parts;
  for (std::size_t corner = 0; corner < faces.indices.size(); corner += 3) {
    const std::uint32_t triangle = parts.at(faces.material_ids[corner / 3]).first++;
    for (int k = 0; k < 3; ++k) {
      const tinyobj::index_t& index = faces.indices[corner + k];
      ASSERT_EQ(ours.triangles[triangle][k], index.vertex_index);
      ASSERT_EQ(ours.uvs[0].corners[triangle][k], index.texcoord_index);
      ASSERT_EQ(ours.normals.corners[triangle][k], index.normal_index);
      ASSERT_FLOAT_EQ(ours.positions[index.vertex_index][k], theirs.vertices[3 * index.vertex_index + k]);
      ASSERT_FLOAT_EQ(ours.normals.values[index.normal_index][k], theirs.normals[3 * index.normal_index + k]);
      ASSERT_FLOAT_EQ(ours.uvs[0].values[index.texcoord_index][k % 2],
                      theirs.texcoords[2 * index.texcoord_index + k % 2]);
    }
  }
}

TEST_F(Obj, every_way_of_saving_the_text_gives_the_clean_mesh) {
  const std::string text = random_obj();
  const Mesh clean = mesh(text);
  const std::vector<std::pair<char, std::string>> changes{
      {'\n', "\r\n"}, {'\n', "\r"}, {' ', "\t "}, {' ', " \\\r\n"}, {'\n', " # C:\\\n"}, {'\n', "\n\n  "}, {'v', "V"}};
  for (const auto& [from, to] : changes) {
    std::string changed = "\xEF\xBB\xBF";
    for (const char letter : text.substr(0, text.size() - 1)) changed += letter == from ? to : std::string(1, letter);
    const Mesh read = mesh(changed);
    EXPECT_TRUE(read.positions == clean.positions && read.triangles == clean.triangles) << to;
  }
}

TEST_F(Obj, an_error_deep_in_the_file_has_its_line_for_any_thread_count) {
  const std::string text = random_obj();
  const std::string line = std::to_string(std::ranges::count(text, '\n') + 1);
  for (const int threads : {1, 7}) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    EXPECT_THAT(error(fmt::format("{0}v 1 x 2\n{0}v y\n", text)),
                HasSubstr("a.obj:" + line + ":5: 'x' is not a number"));
  }
}

TEST_F(Obj, bad_lines_are_errors_with_their_cause) {
  const std::vector<std::pair<std::string, std::string>> cases{{"f -9 -8 -7", "no vertex -9: 3 come before"},
                                                               {"f 1 2 99", "no vertex 99: the file has 3"},
                                                               {"f 0 1 2", "indices start at 1"},
                                                               {"f 1 2 18446744073709551617", "not an index"},
                                                               {"f 1 2 3.5", "not a corner"},
                                                               {"f 1", "three corners"},
                                                               {"v 1,5 0 0", "'1,5' is not a number"},
                                                               {"vn nan 0 0", "'nan' is not a number"},
                                                               {"v 1e40 0 0", "too large"},
                                                               {"v 1 2", "too few numbers"}};
  for (const auto& [line, cause] : cases) {
    EXPECT_THAT(error(kTriangleObj + line), AllOf(HasSubstr("a.obj:5:"), HasSubstr(cause)));
  }
  EXPECT_THAT(error("<html>\n"), HasSubstr("not an OBJ file"));
  EXPECT_THAT(error(png_of({{0, 0, 0, 0}})), HasSubstr("not an OBJ file"));
  EXPECT_THAT(error(""), HasSubstr("no faces"));
}

TEST_F(Obj, indices_that_equal_the_positions_are_not_stored) {
  const std::string start = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 1\nvn 0 1 0\nvn 1 0 0\nf 1//1 2//2 3//3\n";
  EXPECT_THAT(mesh(start).normals.corners, IsEmpty());
  EXPECT_THAT(mesh(start + "f 1//3 2//3 3//3").normals.corners, ElementsAre(uvec3(0, 1, 2), uvec3(2)));
}

TEST_F(Obj, a_notch_stays_empty_from_whichever_corner_the_face_starts) {
  const std::string dart = "v 0 4 0\nv -1 0 0\nv 0 1 0\nv 1 0 0\n";
  const std::string ell = "v 0 0 0\nv 0 2 0\nv 0 2 1\nv 0 1 1\nv 0 1 2\nv 0 0 2\n";
  for (const auto& [vertices, count] : {std::pair(dart, 4), std::pair(ell, 6)}) {
    for (int start = 0; start < count; ++start) {
      for (const int step : {1, count - 1}) {
        std::string text = vertices + "f";
        for (int corner = 0; corner < count; ++corner)
          text += " " + std::to_string((start + corner * step) % count + 1);
        EXPECT_DOUBLE_EQ(area_of(mesh(text)), 3) << text;
      }
    }
  }
}

TEST_F(Obj, a_far_off_model_keeps_its_detail) {
  const Mesh far = mesh("v 10000000.001 5 0\nv 10000000.004 5 0\nv 10000000.001 5.002 0\nf 1 2 3");
  EXPECT_NEAR(area_of(far), 3e-6, 1e-11);
  EXPECT_NEAR(bounds_of(far).low.x, 10000000.001, 1e-7);
}

TEST_F(Obj, every_spelling_of_a_number_is_read_exactly) {
  for (const std::string word : {"-0.5", ".25", "7.", "+3.5", "-12", "1e-3", "2.5E+2", "0.12345678", "-0.123456789012",
                                 "1234567.5", "12345678.5"}) {
    const Mesh read = mesh("v 0 0 0\nv 1 0 0\nv 0 1 " + word + "\nf +1 000000002 3");
    EXPECT_EQ(read.positions[2].z, std::stof(word)) << word;
    EXPECT_THAT(read.triangles, ElementsAre(uvec3(0, 1, 2)));
  }
}

TEST_F(Obj, vertex_colours_are_srgb) {
  EXPECT_THAT(mesh("v 0 0 0 1 0.5 0\nv 1 0 0\nv 0 1 0 0 0 0\nf 1 2 3").colors.values,
              ElementsAre(IsNear(vec3(1, 0.214041, 0)), IsNear(vec3(1)), IsNear(vec3(0))));
}

TEST_F(Obj, faces_without_normals_get_made_ones_beside_the_files) {
  const Mesh roof = mesh("v 0 0 0\nv 0 0 1\nv 4 -1 0\nv -4 -1 0\nvn 1 0 0\nf 1 2 3\nf 2//1 1//1 4//1");
  EXPECT_THAT(roof.normals.values[roof.normals.corners[1].x], IsNear(vec3(1, 0, 0)));
  EXPECT_GT(roof.normals.values[roof.normals.corners[0].x].y, 0.99);
}

TEST_F(Obj, names_with_spaces_and_several_libraries_are_found) {
  beside("my model.mtl", "newmtl Red Paint\nKd 1 0 0");
  beside("a.mtl", "\xEF\xBB\xBFnewmtl Material #25 # remark\r\nKD 0.5\r\n");
  beside("b.mtl", "newmtl b\nKd 0 0 1");
  const ModelFile file = obj("mtllib my model.mtl\nmtllib a.mtl b.mtl\nusemtl Red Paint\n" + kTriangleObj +
                             "usemtl Material #25\nf 1 2 3\nusemtl b\nf 1 2 3");
  EXPECT_THAT(file.model.slots, ElementsAre("Red Paint", "Material #25", "b"));
  EXPECT_EQ(file.materials[0].color.value, vec3(1, 0, 0));
  EXPECT_EQ(file.materials[1].color.value, vec3(0.5));
  EXPECT_THAT(log.warnings(), IsEmpty());
}

TEST_F(Obj, a_lone_cr_among_other_line_ends_ends_its_line) {
  beside("a.png", png_of({{9, 9, 9, 255}}));
  beside("a.mtl", "newmtl a\r\nmap_Kd a.png\rKd 0 1 0\n");
  const ModelFile file = obj("mtllib a.mtl\nv 0 0 0\rv 1 0 0\r\r\nv 0 1 0\nusemtl a\rf 1 2 3\n");
  EXPECT_EQ(file.model.meshes[0].triangles.size(), 1);
  EXPECT_EQ(file.materials[0].color.value, vec3(0, 1, 0));
  EXPECT_TRUE(file.materials[0].color.map);
  EXPECT_THAT(log.warnings(), IsEmpty());
}

TEST_F(Obj, pictures_are_found_as_other_systems_name_them) {
  beside("tex/my wood.png", png_of({{9, 9, 9, 255}}));
  beside("../shared.png", png_of({{9, 9, 9, 255}}));
  for (const std::string line : {"map_Kd Tex\\MY WOOD.PNG", "map_kd C:\\Users\\me\\tex\\my wood.png",
                                 "map_Kd \"/home/me/tex/my wood.png\"", "map_Kd ../shared.png"}) {
    const Tone color = material(line).color;
    EXPECT_TRUE(color.map && color.value == vec3(1)) << line;
  }
  const Map map = material("map_Kd -s 2 3 tex/my wood.png -o 0.5").color.map.value_or(Map{});
  EXPECT_EQ(map.transform * vec3(1), glm::vec2(2.5, 3));
  EXPECT_THAT(log.warnings(), IsEmpty());
}

TEST_F(Obj, references_stay_below_the_models_parent_unless_allowed) {
  std::filesystem::create_directories(folder / "up/model");
  std::filesystem::create_symlink(folder.write("far.png", png_of({{9, 9, 9, 255}})), folder / "up/model/link.png");
  for (const std::string& name : std::vector<std::string>{"../../far.png", "link.png", folder / "far.png"}) {
    EXPECT_THAT(mtl_error("map_Kd " + name), AllOf(HasSubstr("a.mtl:4"), HasSubstr("--allow")));
    EXPECT_TRUE(read_obj(folder / "up/model/a.obj", {{folder.path()}}, log).materials[0].color.map);
  }
}

TEST_F(Obj, what_is_missing_is_grey_and_a_warning_and_watched) {
  EXPECT_EQ(material("map_Kd C:\\gone.png").color.value, vec3(0.8));
  EXPECT_EQ(obj("\nmtllib gone.mtl\nusemtl m\n" + kTriangleObj).materials[0].color.value, vec3(0.8));
  EXPECT_THAT(log.warnings(), ElementsAre(HasSubstr("a.mtl:4: warning"), HasSubstr("a.obj:2:1: warning")));
  EXPECT_THAT(log.files(), testing::IsSupersetOf({folder / "up/model/gone.png", folder / "up/model/gone.mtl"}));
}

TEST_F(Obj, a_bad_number_in_a_material_is_an_error) {
  EXPECT_THAT(mtl_error("Kd 1,5 0 0"), HasSubstr("a.mtl:4: '1,5' is not a number"));
  EXPECT_THAT(mtl_error("Kd 1 \\\n 1 1\nNs abc"), HasSubstr("a.mtl:6: 'abc' is not a number"));
}

TEST_F(Obj, finishes_follow_ks_and_illum) {
  EXPECT_TRUE(std::holds_alternative<Diffuse>(material("Kd 1 0 0\nNs 10\nillum 2").type));
  EXPECT_FLOAT_EQ(std::get<Pbr>(material("Ks 0.5\nNs 30").type).roughness.value, 0.5);
  EXPECT_FLOAT_EQ(std::get<Pbr>(material("Pr 0.25\nPm 1").type).metallic.value, 1);
  EXPECT_FLOAT_EQ(std::get<Mirror>(material("Kd 0.01\nKs 0.95\nillum 5").type).share.amount.value, 0.95);
  EXPECT_FLOAT_EQ(std::get<Pbr>(material("Kd 0.6 0 0\nKs 0.2\nillum 3").type).clearcoat.value, 1);
  const Pbr glass = std::get<Pbr>(material("Ni 1.33\nillum 7").type);
  EXPECT_TRUE(glass.transmission.value == 1 && glass.thickness.value > 0);
  EXPECT_FLOAT_EQ(glass.ior, 1.33);
  EXPECT_TRUE(std::holds_alternative<Diffuse>(material("illum 4\nKd 0.5\nTf 1 1 1\nNi 1").type));
}

TEST_F(Obj, coverage_follows_d_and_the_pictures_alpha) {
  beside("leaf.png", png_of({{0, 99, 0, 255}, {0, 0, 0, 0}}));
  beside("solid.png", png_of({{255, 255, 255, 255}, {0, 0, 0, 255}}));
  for (const char* text : {"d 1\nTr 1", "Tr 1\nd 1", "map_Kd solid.png"}) {
    EXPECT_EQ(material(text).alpha_mode, AlphaMode::opaque) << text;
  }
  EXPECT_FLOAT_EQ(material("Tr 0.25").alpha.value, 0.75);
  EXPECT_EQ(material("d 0.5").alpha_mode, AlphaMode::blend);
  EXPECT_EQ(material("map_d solid.png").alpha_mode, AlphaMode::mask);
  const Material leaf = material("map_Kd leaf.png\nmap_d leaf.png");
  EXPECT_TRUE(leaf.alpha_mode == AlphaMode::mask && !leaf.alpha.map);
}

TEST_F(Obj, relief_and_emission_maps_take_their_options) {
  beside("a.png", png_of({{128, 128, 255, 255}}));
  for (const std::string keyword : {"bump", "map_Bump", "norm"}) {
    const Material bumpy = material(keyword + " -bm 0.5 a.png");
    EXPECT_TRUE(bumpy.normal_map && bumpy.normal_strength == 0.5F) << keyword;
  }
  EXPECT_THAT(material("Ke 10 5 0\nmap_Ke -mm 0 0.4 a.png").emission.value, IsNear(vec3(4, 2, 0)));
}

}  // namespace
}  // namespace specula
