#include "base/limits.h"

#include <fmt/core.h>

#include <cmath>
#include <regex>
#include <set>

#include "cli/program_fixture.h"

namespace specula {
namespace {

constexpr Limit kAllLimits[]{SPECULA_ALL_LIMITS};

std::string named(const Limit& limit) { return fmt::format("{} {}", limit.most, limit.what); }

std::set<std::string> names_of_all_limits() {
  std::set<std::string> names;
  for (const Limit& limit : kAllLimits) names.insert(named(limit));
  return names;
}

TEST(LimitsPage, it_lists_exactly_the_limits_that_there_are) {
  std::string page = read_file(SPECULA_SOURCE_DIR "/docs/limits.md");
  std::erase(page, ',');
  const std::regex row(R"(\n\| (\d+) \| ([^|]+) \|)");
  std::set<std::string> listed;
  for (std::sregex_iterator found(page.begin(), page.end(), row), end; found != end; ++found) {
    listed.insert(found->str(1) + ' ' + found->str(2));
  }
  EXPECT_EQ(listed, names_of_all_limits());
}

/// The pattern `count` times, with the count so far in place of any "{0}".
std::string repeated(std::string_view pattern, std::uint64_t count) {
  std::string text;
  for (std::uint64_t i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i);
  return text;
}

/// A star's outline as one face.
std::string star_obj(std::uint64_t corners) {
  std::string text;
  for (std::uint64_t i = 0; i < corners; ++i) {
    const double angle = 2 * M_PI * i / corners, radius = 1 + i % 2;
    text += fmt::format("v {} {} 0\n", radius * std::cos(angle), radius * std::sin(angle));
  }
  text += 'f';
  for (std::uint64_t i = 1; i <= corners; ++i) text += fmt::format(" {}", i);
  return text;
}

/// A mesh whose positions are `count` zeros that take no room in the file.
std::string hollow_gltf(std::uint64_t count, const std::string& node_extensions = "{}") {
  return fmt::format(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}],
    "nodes": [{{"mesh": 0, "extensions": {1}}}],
    "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
    "accessors": [{{"componentType": 5126, "type": "VEC3", "count": {0}}},
                  {{"componentType": 5126, "type": "VEC3", "count": {2}}}]}})",
                     count, node_extensions, limits::kInstances.most + 1);
}

class Limits : public Program {
 protected:
  void SetUp() override {
#ifdef SPECULA_SANITIZED
    GTEST_SKIP() << "the sanitizers need terabytes of address space";
#endif
  }

  void expect_past(const Limit& limit, Words words) {
    tried.insert(named(limit));
    if (words.front() != "diff") words.insert(words.end(), {"--threads", "2"});
    EXPECT_THAT(run(words, limited(RLIMIT_AS, 4ULL << 30U)), is_refused("past the limit of " + named(limit)))
        << testing::PrintToString(words);
  }

  void expect_file_past(const Limit& limit, const std::string& name, const std::string& text) {
    expect_past(limit, {"render", folder.write(name, text)});
  }

  /// A file one byte past the limit, which is nearly all a hole.
  std::string sparse(const std::string& name, const Limit& limit) const {
    std::filesystem::resize_file(folder.write(name, "# "), limit.most + 1);
    return name;
  }

  std::set<std::string> tried;
};

std::string past(const Limit& limit) { return std::to_string(limit.most + 1); }

TEST_F(Limits, each_is_refused_by_name_within_4_gib) {
  using namespace limits;
  expect_past(kPictureSide, {"render", "red.toml", "--size", past(kPictureSide) + "x1"});
  expect_past(kPicturePixels, {"render", "red.toml", "--size", "16384x16385"});
  expect_past(kCubeSide, {"bake", "red.toml", "-o", "out", "--size", past(kCubeSide)});
  expect_past(kSamples, {"render", "red.toml", "--samples", past(kSamples)});
  expect_past(kThreads, {"render", "red.toml", "--threads", past(kThreads)});

  expect_file_past(kPictureSide, "a.toml", "image.size = [1, " + past(kPictureSide) + "]");
  expect_file_past(kPicturePixels, "a.toml", "image.size = [30000, 30000]");
  expect_file_past(kPicturePixels, "a.toml", "texture.t = { type = 'noise', size = 30000 }");
  expect_file_past(kCubeSide, "a.toml", "probe.p.size = " + past(kCubeSide));
  expect_file_past(kSamples, "a.toml", "image.samples = " + past(kSamples));
  expect_file_past(kDepth, "a.toml", "image.depth = " + past(kDepth));
  folder.write("deep.toml", "a = " + std::string(100'000, '['));
  EXPECT_THAT(run({"render", "deep.toml"}), is_refused(fmt::format("nested value depth of {}", kNesting.most)));
  expect_file_past(kKeyParts, "a.toml", repeated("a.", 100'000) + "a = 1");
  expect_file_past(kLights, "a.toml", repeated("light.l{0}.type = 'point'\n", kLights.most + 1));
  expect_file_past(kProbes, "a.toml", repeated("probe.p{0}.size = 4\n", kProbes.most + 1));

  expect_file_past(kLineBytes, "a.obj", "v 0 0 0\n#" + std::string(kLineBytes.most * 2, 'x') + "\nv 0 0 0\n");
  expect_file_past(kConcaveCorners, "a.obj", star_obj(kConcaveCorners.most + 2));
  expect_file_past(kNesting, "a.gltf", R"({"extras": )" + std::string(100'000, '['));
  expect_file_past(kTriangles, "a.gltf", hollow_gltf(3 * (kTriangles.most + 1)));
  expect_file_past(kInstances, "a.gltf",
                   hollow_gltf(3, R"({"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}})"));

  folder.write("wide.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 30000 +X 30000\n");
  expect_past(kPicturePixels, {"diff", "wide.hdr", "wide.hdr"});
  expect_past(kSceneBytes, {"render", sparse("big.toml", kSceneBytes)});
  expect_past(kObjBytes, {"render", sparse("big.obj", kObjBytes)});
  expect_past(kGltfBytes, {"render", sparse("big.glb", kGltfBytes)});
  expect_past(kPictureBytes, {"render", "red.toml", "--set", "material.m.texture=" + sparse("big.png", kPictureBytes)});
  // Only gigabytes of real OBJ text can reach this one.
  tried.insert(named(kVertices));
  EXPECT_EQ(tried, names_of_all_limits());
}

TEST_F(Limits, the_longest_side_works) {
  ASSERT_THAT(run({"render", "room.toml", "--size", std::to_string(limits::kPictureSide.most) + "x2"}), is_done());
  EXPECT_EQ(picture("room.render.png").width, limits::kPictureSide.most);
}

TEST_F(Limits, running_out_of_memory_or_threads_is_a_message) {
  const auto one_gib = limited(RLIMIT_AS, 1ULL << 30U);
  expect_refusal({"render", "red.toml", "--size", "16384x16384", "--threads", "2", "-o", "new/a.exr"}, "out of memory",
                 one_gib);
  // Their stacks alone need more, and either may be the first to run out.
  const auto before = contents();
  EXPECT_THAT(run({"render", "room.toml", "--size", "4096", "--samples", "64", "--threads", "1024", "-o", "new/a.png"},
                  one_gib),
              testing::AnyOf(is_refused("cannot start another thread"), is_refused("out of memory")));
  EXPECT_EQ(contents(), before);
}

}  // namespace
}  // namespace specula
