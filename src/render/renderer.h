#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/progress.h"
#include "scene/scene.h"

namespace specula {

/// A rectangle of pixels, from the top-left.
struct Region {
  glm::ivec2 corner{0}, size{0};
};

/// How a view's samples find their surfaces.
enum class Visibility { raster, packets };

/// One picture to take of a scene.
struct Shot {
  View view;
  std::optional<Region> region;          ///< Inside the picture. Else all of it.
  std::optional<Display> display;        ///< Gives a Bitmap. Else the result is an Image.
  bool transparent = false;              ///< Gives 4 channels and not 3.
  bool backdrop = false;                 ///< Shows the sky's backdrop, if it has one.
  double distortion_scale = 1;           ///< This picture's pixels in one of those that `distortion` counts.
  std::optional<int> probe;              ///< The scene's probe that this is a face of, which hides some objects.
  bool is_bake = false;                  ///< Look-ups that would read a probe are traced.
  std::optional<Visibility> visibility;  ///< Chosen from the scene, unless a test compares the two.
};

/// The scene's camera as an 8-bit picture, at the scene's size or another.
Shot camera_shot(const Scene& scene, std::optional<glm::ivec2> size = {});

/// One face of a bake, as an Image.
Shot face_shot(const glm::dvec3& position, int face, Axes axes, int size, std::optional<int> probe = {});

struct Frame {
  Picture picture;
  bool clipped = false;  ///< A Bitmap lost light that was above white.
};

/// A picture that a shot's tricks read, for --views.
struct InnerView {
  /// "mirror-OBJECT", "probe-NAME-px", "camera-TEXTURE" or "glass-buffer", with the scene's names as they were written.
  std::string name;
  Bitmap picture;
  View view;
  double far = 0;  ///< A depth past everything, for View::clip_from_view.
};

struct WorldCounts {
  std::size_t triangles = 0;  ///< Stored.
  std::size_t instanced_triangles = 0;
  std::size_t instances = 0, mirrors = 0, probes = 0;
};

/// A scene made ready to render: one BVH for any number of shots. The scene must outlive it.
class Renderer {
 public:
  /// Round shapes are cut finely enough for `shots`, which are those to come.
  Renderer(const Scene& scene, std::span<const Shot> shots);
  ~Renderer();

  /// Several threads may render at once.
  Frame render(const Shot& shot, const Progress& progress = {}) const;
  std::vector<InnerView> inner_views(const Shot& shot) const;

  WorldCounts counts() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// One of the scene's textures in linear light, at its own size.
Image texture_image(const Scene& scene, int texture);

}  // namespace specula
