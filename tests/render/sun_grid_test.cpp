#include "world/sun_grid.h"

#include <fmt/core.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <random>

#include "render/captures.h"
#include "render/studio.h"

namespace specula {
namespace {

const std::string kFloor = R"(
image = { size = [160, 120], samples = 1 }
sky.color = 0.1
camera.main = { position = [1, 4, 5], look_at = [0, 0, 0] }
light.sun = { type = "directional", direction = [-1, -2, -0.6], intensity = 0.8 }
object.floor = { shape = "plane", scale = 500 }
)";

class SunGridTest : public Studio {
 protected:
  struct Pictures {
    Image by_grid, by_bvh;
    bool crowded;
  };

  /// The scene's one lamp is a sun, which gets a grid of so many cells whatever a Renderer would choose.
  static Pictures render_both(const Scene& scene, std::size_t cells) {
    Shot shot = camera_shot(scene);
    shot.display.reset();
    World world = build_world(scene, {&shot.view, 1});
    const Captures captures = capture(world, false);
    const auto draw = [&] { return std::get<Image>(draw_view(take_of(world, captures, shot)).picture); };
    Lamp& sun = world.lamps.front();
    sun.grid = std::make_shared<SunGrid>(SPECULA_DISPATCH(make_sun_grid)(world, sun.towards, cells));
    Pictures pictures{.by_grid = draw(), .crowded = sun.grid->has_crowded_cell};
    sun.grid.reset();
    pictures.by_bvh = draw();
    return pictures;
  }

  /// Triangles of every size and shape, above the floor.
  void write_soup(std::mt19937& engine) const {
    std::uniform_real_distribution<float> unit(-1, 1);
    std::string soup = "vt 0 0\nvt 2 0\nvt -1 1\n";
    for (int triangle = 0; triangle < 150; ++triangle) {
      const glm::vec3 centre{2 * unit(engine), 1.5F + unit(engine), 2 * unit(engine)};
      for (int corner = 0; corner < 3; ++corner) {
        const float reach = std::exp2(2 * unit(engine) - 2);
        const glm::vec3 point = centre + glm::vec3{unit(engine), unit(engine), unit(engine)} * reach;
        soup += fmt::format("v {} {} {}\n", point.x, point.y, point.z);
      }
      soup += "f -1/1 -2/2 -3/3\n";
    }
    folder.write("soup.obj", soup);
  }
};

TEST_F(SunGridTest, RandomShadowsAgreeWithTheBvhs) {
  std::mt19937 engine(3);
  std::uniform_real_distribution<float> unit(-1, 1);
  paint("leaf.png", 16, [](glm::vec2 uv) { return glm::vec4(1, 1, 1, uv.x * uv.y * 3); });
  for (const char* material : {"color = 1", "texture = 'leaf.png', alpha_mode = 'mask'",
                               "alpha = 0.4, alpha_mode = 'blend'", "type = 'glass', color = [1, 0.5, 0.2]"}) {
    for (const std::size_t cells : {1, 40, 100'000}) {
      write_soup(engine);
      const Scene scene = load(kFloor + fmt::format(R"(
        material.it = {{ {} }}
        object.one = {{ file = "soup.obj", material = "it", normals = "flat" }}
        object.two = {{ file = "soup.obj", material = "it", normals = "flat", scale = [-1, 0.5, 1], rotation = [0, 40, 0] }}
        object.ghost = {{ shape = "box", position = [2, 1, 1], shadow = false }})",
                                                    material),
                               {fmt::format("light.sun.direction=[{:f},-1,0.3]", unit(engine))});
      const Pictures pictures = render_both(scene, cells);
      EXPECT_TRUE(look_alike(pictures.by_grid, pictures.by_bvh, 2)) << material << ", " << cells;
    }
  }
}

TEST_F(SunGridTest, NoLightFallsBetweenTriangles) {
  // Every ray runs through a corner of the roof, which is behind the camera.
  folder.write("roof.obj", grid_obj(100, [](glm::vec2 point) { return glm::vec3(point * 2.5F + 0.025F, 6); }));
  const Scene scene = load(kFrontView + R"(
    sky.color = 0.25
    light.sun = { type = "directional", direction = [0, 0, -1] }
    object.wall = { shape = "quad", scale = 3 }
    object.roof.file = "roof.obj")");
  const Image image = render_both(scene, 50).by_grid;
  EXPECT_EQ(count_pixels(image, [](glm::vec3 color) { return is_near(color, glm::vec3(0.8F * 0.25F)); }), 40 * 40);
}

TEST_F(SunGridTest, ACrowdedCellStillCastsItsShadow) {
  folder.write("tile.obj", grid_obj(70, [](glm::vec2 point) { return glm::vec3(point.x, 1, point.y); }));
  const Pictures pictures = render_both(load(kFloor + "object.tile.file = 'tile.obj'"), 1);
  EXPECT_TRUE(pictures.crowded);
  EXPECT_GT(count_pixels(pictures.by_grid, [](glm::vec3 color) { return is_near(color, glm::vec3(0.08F)); }), 300);
  EXPECT_TRUE(look_alike(pictures.by_grid, pictures.by_bvh));
}

TEST_F(SunGridTest, WithNoCasterAllIsLit) {
  const Image image =
      render_both(load(kFloor, {"object.floor.shadow=false", "light.sun.direction=[0,-1,0]"}), 9).by_grid;
  EXPECT_TRUE(is_near(color_at(image, 80, 60), glm::vec3(0.8F * 0.9F)));
}

TEST_F(SunGridTest, TintsMultiplyToTheSameFloatsOnAnyThreads) {
  std::mt19937 engine(8);
  write_soup(engine);
  std::string text = kFloor;
  for (int copy = 0; copy < 60; ++copy) {
    text += fmt::format(
        "material.m{0} = {{ alpha = {1}, alpha_mode = 'blend' }}\n"
        "object.o{0} = {{ file = 'soup.obj', material = 'm{0}', rotation = [0, {0}, 0] }}\n",
        copy, 0.02 + copy * 0.001);
  }
  const Scene scene = load(text, {"image.size=[40,30]"});
  const tbb::global_control most(tbb::global_control::max_allowed_parallelism, 7);
  const auto with = [&](int threads) {
    return tbb::task_arena(threads).execute([&] { return render_both(scene, 30).by_grid; });
  };
  EXPECT_TRUE(with(1) == with(7));
}

}  // namespace
}  // namespace specula
