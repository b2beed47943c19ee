#pragma once

#include <glm/glm.hpp>

#include <optional>

#include "optics/cube.h"

namespace specula {

/// An eye and a rectangle to look through. The camera, a mirror's reflected camera, a cube's face and a monitor's feed
/// are all views.
struct View {
  glm::dvec3 eye{0};
  /// Unit vectors to the picture's right, to its top, and from the rectangle back to the eye. Their handedness is
  /// left where the picture is a mirror image.
  glm::dvec3 right{1, 0, 0}, up{0, 1, 0}, back{0, 0, 1};
  /// The rectangle's bottom-left and top-right corners along `right` and `up`, at a depth of 1.
  glm::dvec2 low{-1}, high{1};
  /// Nothing nearer than this depth is seen. Depth is measured along `-back`.
  double near = 0;
  /// An orthographic view's rays all have this direction, scaled to gain a depth of 1. Its rectangle is at depth 0.
  std::optional<glm::dvec3> parallel;
  glm::ivec2 size{1};

  /// From a point (x, y, z, 1) to (column * w, row * w, w, depth), with (0, 0) at the picture's top-left corner.
  glm::dmat4 pixel_from_world() const;
  /// OpenGL's view matrix.
  glm::dmat4 view_from_world() const;
  /// OpenGL's projection matrix, with the far plane at infinity, or for an orthographic view at `far`.
  glm::dmat4 clip_from_view(double far) const;
};

struct Plane {
  glm::dvec3 point, normal;  ///< The normal has unit length.
};

/// A rectangle by its bottom-left, bottom-right and top-left corners.
struct Rectangle {
  glm::dvec3 bottom_left, bottom_right, top_left;
};

/// One over the depth at which the view sees a plane, or in an orthographic view minus that depth, as a line to
/// multiply by (column, row, 1).
glm::dvec3 nearness_of(const Plane& plane, const View& view);

/// What a camera needs besides its picture's size.
struct Lens {
  glm::dvec3 position{0, 0, 5}, look_at{0}, up{0, 1, 0};
  double fov = 45;  ///< Vertical, in degrees.
  std::optional<double> ortho_height;
  double near = 0;
};

/// The symmetric case. It may look straight along `lens.up`.
View camera_view(const Lens& lens, glm::ivec2 size);

/// The 90 degree view that is stored as `face` of a cubemap with these axes.
View cube_face_view(const glm::dvec3& position, int face, Axes axes, int size);

/// `parent` as it looks on through a mirror: each of its pixels sees what the mirror shows at that pixel.
View reflected_view(const View& parent, const Plane& mirror);

/// The picture that lies on the mirror itself: the off-axis frustum from the reflected eye through its rectangle.
/// Left and right swap where the mirror is seen from its other side. Nothing, if `parent` sees it edge-on.
std::optional<View> mirror_view(const View& parent, const Rectangle& mirror, double near_offset, glm::ivec2 size);

}  // namespace specula
