#include <nlohmann/json.hpp>

#include <set>

#include "cli/program_fixture.h"
#include "cubemap/layout.h"
#include "image/color.h"
#include "support/skies.h"

namespace specula {
namespace {

using Json = nlohmann::json;
using testing::ElementsAre;

/// A small white ball in the direction (1, 0.5, 0.25) from the probe "a/b", and a red one that hides it from there.
constexpr std::string_view kMarkerScene = R"(
material.white = { type = "unlit" }
material.red = { type = "unlit", color = [1, 0, 0] }
object.marker = { shape = "sphere", material = "white", position = [5, 4, 4] }
object.shade = { shape = "sphere", material = "red", position = [3, 3, 3.5] }
probe."a/b" = { position = [1, 2, 3], size = 32, hide = ["shade"], box = [[0, 0, 0], [7, 8, 9]] }
probe.hall = { position = [1, 2, 3], size = 16 }
)";

class Bake : public Program {
 protected:
  Bake() {
    folder.write("marker.toml", kMarkerScene);
    folder.write("bright.toml", "sky.color = 8");
    const Bytes ramp = encode_picture(panorama_of(128, ramp_light), PictureFormat::exr);
    folder.write("ramp.exr", std::string(ramp.begin(), ramp.end()));
  }

  static Words call(const std::string& input, const std::string& output, Words flags) {
    flags.insert(flags.begin(), {"bake", input, "-o", output});
    return flags;
  }
  void bake(const std::string& input, const std::string& output, const Words& flags = {}) const {
    ASSERT_THAT(run(call(input, output, flags)), is_done());
  }

  Json record(const std::string& bake) const { return Json::parse(bytes_of(bake + "/probe.json")); }
  Cubemap cubemap(const std::string& bake) const {
    LoadLog log;
    return std::get<Cubemap>(read_surroundings(folder / bake, log));
  }
  std::set<std::string> names_in(const std::string& bake) const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder / bake)) names.insert(entry.path().filename());
    return names;
  }
};

double mean_gap(const Picture& one, const Picture& other) {
  const Image a = to_linear(one), b = to_linear(other);
  double sum = 0;
  for (std::size_t i = 0; i < a.values.size(); ++i) sum += std::abs(a.values[i] - b.values.at(i));
  return sum / a.values.size();
}

TEST_F(Bake, PutsTheMarkerWhereEachAxesSays) {
  const std::vector<std::tuple<std::string, int, int>> places{{"flip-x", 1, 20}, {"direct", 0, 12}, {"flip-z", 0, 20}};
  for (const auto& [axes, face, column] : places) {
    bake("marker.toml", axes, {"--probe", "a/b", "--axes", axes});
    const Cubemap faces = cubemap(axes);
    EXPECT_EQ(texel_of(faces.faces[face], column, 8), glm::dvec3(255)) << axes;
    EXPECT_EQ(texel_of(faces.faces[face], 32 - column, 8), glm::dvec3(0)) << axes;
    EXPECT_EQ(texel_of(faces.faces[face], column, 24), glm::dvec3(0)) << axes;
  }
}

TEST_F(Bake, PutsEveryProbeInAFolderOfItsOwnWithItsRecord) {
  bake("marker.toml", "out", {"--for", "unity", "--stats", "stats.json"});
  const std::set<std::string> folders = names_in("out");
  ASSERT_EQ(folders.size(), 2);
  const Json first = record("out/" + *folders.begin());
  EXPECT_EQ(first["name"], "a/b");
  EXPECT_EQ(first["size"], 32);
  EXPECT_EQ(first["color_space"], "linear");
  EXPECT_EQ(first["position"], Json::parse("[1, 2, 3]"));
  EXPECT_EQ(first["box"], Json::parse("[[0, 0, 0], [7, 8, 9]]"));
  EXPECT_EQ(first["engine"],
            Json::parse(R"({"name": "unity", "position": [-1, 2, 3], "box": [[-7, 0, 0], [0, 8, 9]]})"));
  EXPECT_EQ(texel_of(cubemap("out/hall").faces[1], 10, 4), glm::dvec3(1, 0, 0));
  EXPECT_EQ(Json::parse(bytes_of("stats.json"))["counts"]["bakes"], 2);
}

TEST_F(Bake, StandsAtTheCameraOrAModelsCentreWhenThereIsNoProbe) {
  folder.write("triangle.obj", kTriangleObj);
  bake("room.toml", "room", {"--size", "4"});
  bake("triangle.obj", "model", {"--size", "4"});
  bake("marker.toml", "at", {"--at", "0,-1,2.5"});
  EXPECT_EQ(record("room")["position"], Json::parse("[0.5, 1.5, 4]"));
  EXPECT_EQ(record("model")["position"], Json::parse("[1, 0.5, 0]"));
  EXPECT_EQ(record("at")["position"], Json::parse("[0, -1, 2.5]"));
  EXPECT_EQ(cubemap("at").size(), 512);
}

TEST_F(Bake, StoresLightWhateverTheExposureAndSaysWhenItClips) {
  for (const std::string format : {"hdr", "exr", "ktx2", "dds"}) {
    bake("bright.toml", format, {"--size", "4", "--format", format, "--strict", "--set", "image.exposure=-3"});
    EXPECT_EQ(texel_of(cubemap(format).faces[3], 1, 2), glm::dvec3(8)) << format;
  }
  EXPECT_THAT(run(call("bright.toml", "png", {"--size", "4"})), EndsWithStatus(0, "PNG clips"));
  expect_refusal(call("hdr", "png", {"--strict"}), "PNG clips");
  expect_refusal(call("bright.toml", "dds", {"--size", "4", "--format", "dds", "--set", "sky.color=70000", "--strict"}),
                 "clip this bake's light above 65504");
  bake("red.toml", "png", {"--size", "4", "--strict", "--set", "image.exposure=-3"});
  EXPECT_EQ(texel_of(cubemap("png").faces[0], 0, 0), glm::dvec3(255, 0, 0));
}

TEST_F(Bake, LoadsBackAsTheViewFromTheProbeInEveryLayoutAndFormat) {
  const Words camera{"--size", "96x64", "--set", "camera.main={position=[0,0,0],look_at=[1,0.7,-0.8],fov=110}"};
  const auto rendered = [&](const std::string& scene, Words flags) {
    flags.insert(flags.begin(), {"render", scene, "-o", "view.exr"});
    flags.insert(flags.end(), camera.begin(), camera.end());
    EXPECT_THAT(run(flags), is_done());
    return picture<Image>("view.exr");
  };
  folder.write("empty.toml", "");
  const std::string room = SPECULA_SOURCE_DIR "/scenes/directions.toml";
  const Image expected = rendered(room, {"--samples", "16", "--set", "object.ball.position=[0,99,0]"});
  const std::vector<Words> ways{{"faces", "png", "flip-x"}, {"cross", "hdr", "direct"}, {"vcross", "exr", "flip-z"},
                                {"strip", "png", "direct"}, {"grid", "exr", "flip-x"},  {"equirect", "hdr", "flip-z"},
                                {"faces", "dds", "direct"}, {"faces", "ktx2", "flip-z"}};
  for (const Words& way : ways) {
    bake(room, "sky", {"--probe", "centre", "--size", "256", "--layout", way[0], "--format", way[1], "--axes", way[2]});
    const Image found = rendered("empty.toml", {"--set", "sky.faces=sky", "--set", "sky.axes=" + way[2]});
    EXPECT_LT(mean_gap(found, expected), 0.012) << way[0] << ' ' << way[1];
  }
  EXPECT_GT(mean_gap(rendered("empty.toml", {"--set", "sky.faces=sky", "--set", "sky.axes=direct"}), expected), 0.05);
}

TEST_F(Bake, ConvertsBetweenLayoutsAndAxesWithoutChangingATexel) {
  const Cubemap original = numbered_cubemap(12);
  write_png("strip.png", std::get<Bitmap>(packed(original, Layout::strip)));
  bake("strip.png", "a", {"--layout", "vcross", "--axes", "flip-z"});
  bake("a/cubemap.png", "b", {"--format", "ktx2", "--axes", "direct"});
  bake("b", "c");
  EXPECT_NE(cubemap("a").faces, original.faces);
  EXPECT_EQ(cubemap("c").faces, original.faces);
  bake("strip.png", "d", {"--set", "sky.axes=direct", "--axes", "direct"});
  EXPECT_EQ(cubemap("d").faces, original.faces);
}

TEST_F(Bake, TurnsAPanoramaToSuitTheEngine) {
  const std::vector<std::pair<std::string, glm::dvec3>> centres{
      {"three", {1, 0, 0}}, {"filament", {0, 0, 1}}, {"godot", {0, 0, 1}}, {"unity", {-1, 0, 0}}};
  for (const auto& [engine, centre] : centres) {
    bake("ramp.exr", engine, {"--for", engine, "--layout", "equirect", "--format", "exr"});
    const auto panorama = picture<Image>(engine + "/cubemap.exr");
    EXPECT_LT(gap(texel_of(panorama, 64, 32), ramp_light(centre)), 0.02) << engine;
    EXPECT_LT(gap(texel_of(panorama, 96, 32), ramp_light(glm::cross(centre, {0, 1, 0}))), 0.02) << engine;
  }
}

TEST_F(Bake, PrefiltersDownToSixteenASideTheSameOnAnyThreads) {
  bake("ramp.exr", "one", {"--size", "64", "--prefilter", "--format", "exr", "--threads", "1"});
  bake("ramp.exr", "seven", {"--size", "64", "--prefilter", "--format", "exr", "--threads", "7"});
  EXPECT_EQ(names_in("one").size(), 19);
  for (const std::string& name : names_in("one")) EXPECT_EQ(bytes_of("one/" + name), bytes_of("seven/" + name));
  EXPECT_EQ(record("one")["roughness"], Json::parse("[0, 0.5, 1]"));
  // 0.4 x, over the constant of that harmonic.
  EXPECT_NEAR(record("one")["sh"][3][0].get<double>(), 0.4 / 0.488603, 0.003);
  const auto roughest = picture<Image>("one/m2_nx.exr");
  ASSERT_EQ(roughest.width, 16);
  EXPECT_NEAR(texel_of(roughest, 8, 8).r, 0.5 + 0.4 * 2 / 3, 0.005);
  EXPECT_EQ(cubemap("one").size(), 64);
}

TEST_F(Bake, ReplacesAllOfAnEarlierBakeAndNothingElse) {
  bake("red.toml", "out", {"--size", "32", "--prefilter"});
  folder.write("out/notes.txt", "mine");
  folder.write("out/m5_px.png", "mine too");
  bake("red.toml", "out", {"--size", "4", "--format", "dds"});
  EXPECT_THAT(names_in("out"), ElementsAre("cubemap.dds", "m5_px.png", "notes.txt", "probe.json"));
  folder.write("out/py.png", "a painting");
  expect_refusal(call("red.toml", "out", {}), "py.png: this is not an earlier bake's");
  folder.write("out/probe.json", R"({"axes": "direct", "files": ["notes.txt"]})");
  expect_refusal(call("red.toml", "out", {"--format", "hdr"}), "probe.json: this is not an earlier bake's");
}

TEST_F(Bake, NeverReplacesWhatItReads) {
  bake("red.toml", "out", {"--size", "4"});
  expect_refusal(call("out", "out", {}), "this run reads it");
  expect_refusal(call("out", "out", {"--layout", "cross"}), "this run reads it");
}

TEST_F(Bake, ThatFailsLeavesTheOldFilesAsTheyWere) {
  bake("marker.toml", "out", {"--size", "4"});
  // The first probe's file fits under this limit, and the second's does not.
  expect_refusal(call("marker.toml", "out", {"--format", "dds", "--set", "probe.hall.size=64"}), "cubemap.dds",
                 limited(RLIMIT_FSIZE, 100'000));
}

TEST_F(Bake, NamesWhatIsWrongWithACall) {
  expect_refusal(call("marker.toml", "out", {"--probe", "hal"}), "did you mean 'hall'");
  expect_refusal(call("red.toml", "out", {"--format", "ktx2", "--layout", "cross"}), "cannot have --layout cross");
  expect_refusal(call("red.toml", "out", {"--size", "8192", "--layout", "strip"}), "pixels on a picture's side");
  expect_refusal(call("red.toml", "out", {"--size", "16", "--prefilter", "--strict"}), "needs 32 or more");
  expect_refusal(call("ramp.exr", "out", {"--probe", "hall"}), "--probe needs a scene");
  expect_refusal(call("ramp.exr", "out", {"--set", "sky.axes=flip"}), "takes only sky.axes");
}

}  // namespace
}  // namespace specula
