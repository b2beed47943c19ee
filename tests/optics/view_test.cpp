#include "optics/view.h"

#include <gtest/gtest.h>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <random>
#include <set>

#include "optics/disc_points.h"
#include "optics/sample_pattern.h"

namespace specula {
namespace {

glm::dvec2 pixel_of(const View& view, const glm::dvec3& point) {
  const glm::dvec4 projected = view.pixel_from_world() * glm::dvec4(point, 1);
  return glm::dvec2(projected) / projected.z;
}

glm::dvec3 device_point(const View& view, const glm::dvec3& point) {
  const glm::dvec4 clip = view.clip_from_view(view.near + 100) * view.view_from_world() * glm::dvec4(point, 1);
  return glm::dvec3(clip) / clip.w;
}

class Dice {
 public:
  double number(double low, double high) { return std::uniform_real_distribution(low, high)(engine_); }
  glm::dvec3 point() { return glm::dvec3{number(-5, 5), number(-5, 5), number(-5, 5)}; }
  Lens lens(bool orthographic) {
    return {point(), point(), point(), number(10, 120), orthographic ? std::optional(number(1, 9)) : std::nullopt};
  }
  Rectangle rectangle() {
    const glm::dvec3 corner = point(), across = point();
    return {corner, corner + across, corner + glm::cross(across, point()) / 5.0};
  }

 private:
  std::mt19937 engine_{7};
};

TEST(View, CameraAgreesWithOpenGl) {
  const Lens lens{{1, 2, 3}, {-2, 0.5, 0}, {0, 1, 0}, 50, {}, 0.25};
  const View view = camera_view(lens, {300, 200});
  const glm::dmat4 expected =
      glm::infinitePerspective(glm::radians(50.0), 1.5, 0.25) * glm::lookAt(lens.position, lens.look_at, lens.up);
  const glm::dmat4 actual = view.clip_from_view(0) * view.view_from_world();
  for (int column = 0; column < 4; ++column) EXPECT_LT(glm::distance(actual[column], expected[column]), 1e-12);
}

TEST(View, LookingStraightDownPutsMinusZOnTop) {
  const View view = camera_view({{0, 2, 0}, {0, 0, 0}, {0, 1, 0}, 90}, {100, 100});
  EXPECT_LT(glm::distance(pixel_of(view, {1, 0, -1}), glm::dvec2(75, 25)), 1e-9);
}

TEST(View, MarkerLandsWhereEachAxesSays) {
  const auto lands = [](Axes axes, int face) {
    return pixel_of(cube_face_view({0, 0, 0}, face, axes, 8), {1, 0.5, 0.25});
  };
  EXPECT_LT(glm::distance(lands(Axes::flip_x, 1), glm::dvec2(5, 2)), 1e-9);
  EXPECT_LT(glm::distance(lands(Axes::direct, 0), glm::dvec2(3, 2)), 1e-9);
  EXPECT_LT(glm::distance(lands(Axes::flip_z, 0), glm::dvec2(5, 2)), 1e-9);
}

TEST(View, AnyPointOfAFaceHasItsDirectionInTheTable) {
  Dice dice;
  for (int trial = 0; trial < 360; ++trial) {
    const auto axes = static_cast<Axes>(trial / kCubeFaces % 3);
    const CubeFace& face = kFaces[trial % kCubeFaces];
    const glm::vec2 point{dice.number(-1, 1), dice.number(-1, 1)};
    const glm::dvec3 eye = dice.point(),
                     direction = (face.centre + point.x * face.right + point.y * face.down) * axis_signs(axes);
    const glm::dvec2 pixel = pixel_of(cube_face_view(eye, trial % kCubeFaces, axes, 2), eye + 3.0 * direction);
    ASSERT_LT(glm::distance(pixel - 1.0, glm::dvec2(point)), 1e-6);
  }
}

TEST(MirrorView, HasTheFrustumWorkedOutOnPaper) {
  // The eye (1, 2, 4) reflects to (1, 2, -4). Seen from there, the corner at x = 3 is on the left.
  const View camera = camera_view({{1, 2, 4}, {0, 0, 0}}, {4, 3});
  const View view = mirror_view(camera, {{-1, 0, 0}, {3, 0, 0}, {-1, 3, 0}}, 0.5, {8, 8}).value_or(View{});
  EXPECT_EQ(view.eye, glm::dvec3(1, 2, -4));
  EXPECT_EQ(view.right, glm::dvec3(-1, 0, 0));
  EXPECT_EQ(view.near, 4.5);
  const glm::dmat4 frustum = glm::frustum(-2.25, 2.25, -2.25, 1.125, 4.5, 1e15);
  for (int column = 0; column < 4; ++column)
    EXPECT_LT(glm::distance(view.clip_from_view(0)[column], frustum[column]), 1e-9);
}

TEST(MirrorView, CornersLandOnTheCornersOfItsPicture) {
  Dice dice;
  for (int trial = 0; trial < 400; ++trial) {
    const Rectangle mirror = dice.rectangle();
    const View view = mirror_view(camera_view(dice.lens(trial % 2 == 0), {4, 3}), mirror, 0, {64, 32}).value_or(View{});
    const double left = glm::dot(view.right, mirror.bottom_right - mirror.bottom_left) > 0 ? -1 : 1;
    ASSERT_LT(glm::distance(device_point(view, mirror.bottom_left), {left, -1, -1}), 1e-6);
    ASSERT_LT(glm::distance(device_point(view, mirror.bottom_right), {-left, -1, -1}), 1e-6);
    ASSERT_LT(glm::distance(device_point(view, mirror.top_left), {left, 1, -1}), 1e-6);
    ASSERT_GT(glm::determinant(view.view_from_world()), 0);
  }
}

TEST(MirrorView, ShowsAPointWhereTheParentSeesItsImage) {
  Dice dice;
  for (int trial = 0; trial < 400; ++trial) {
    const View parent = camera_view(dice.lens(trial % 2 == 0), {4, 3});
    const Plane plane{dice.point(), glm::normalize(dice.point())};
    const glm::dvec3 point = dice.point(),
                     image = point - 2 * glm::dot(point - plane.point, plane.normal) * plane.normal;
    ASSERT_LT(glm::distance(pixel_of(reflected_view(parent, plane), point), pixel_of(parent, image)), 1e-5);
  }
}

TEST(MirrorView, IsNothingEdgeOn) {
  EXPECT_FALSE(mirror_view(camera_view({{5, 1, 0}, {0, 0, 0}}, {4, 3}), {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, 0, {8, 8}));
}

TEST(SamplePattern, FourSamplesAreTheRotatedGrid) {
  const std::vector<glm::vec2> expected{{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}};
  EXPECT_EQ(sample_pattern(4), expected);
  EXPECT_EQ(sample_pattern(1), std::vector<glm::vec2>{glm::vec2(0.5)});
}

TEST(SamplePattern, EachRowAndColumnHasOneSample) {
  for (int count = 1; count <= 256; ++count) {
    std::set<int> columns, rows;
    for (const glm::vec2& position : sample_pattern(count)) {
      columns.insert(static_cast<int>(position.x * count));
      rows.insert(static_cast<int>(position.y * count));
    }
    ASSERT_EQ(std::pair(std::ssize(columns), *columns.rbegin() + 1), std::pair(std::ptrdiff_t{count}, count));
    ASSERT_EQ(rows, columns);
  }
}

TEST(DiscPoints, AStraightEdgeCutsOffItsShare) {
  // The segment beyond half the radius is 19.55% of a disc.
  const std::vector<glm::vec2> points = disc_points(400);
  EXPECT_NEAR(std::ranges::count_if(points, [](glm::vec2 point) { return point.x > 0.5F; }), 78.2, 3);
}

}  // namespace
}  // namespace specula
