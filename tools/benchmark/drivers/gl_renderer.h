#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/bounds.h"
#include "gl_objects.h"

namespace specula::bench {

/// Draws a job as a game engine would: frustum culling, MSAA, a shadow map for its one sun, and a render texture for
/// its one mirror.
class GlRenderer {
 public:
  explicit GlRenderer(const LoadedJob& job);

  void draw_shadows();
  /// RGBA with rows from the bottom, good until the next call.
  const std::uint8_t* draw(const JobView& view);

 private:
  enum class Pass { shadow, reflection, camera };

  void fit_shadow_map();
  GLuint program_for(const JobMaterial& material, Pass pass);
  void draw_object(const JobObject& object, const glm::mat4& clip_from_world, Pass pass);
  void draw_pass(const glm::mat4& clip_from_world, Pass pass, GLuint resolved);
  void draw_reflection(const glm::mat4& clip_from_world, const glm::vec3& eye);

  const LoadedJob& job_;
  const JobLight& sun_;
  const JobObject* mirror_ = nullptr;
  std::vector<GLuint> arrays_;
  std::vector<Box<float>> mesh_bounds_;
  Bounds bounds_;
  std::map<std::string, GLuint> textures_, programs_;
  GLuint multisampled_ = 0, finished_ = 0, shadow_map_ = 0, mirror_view_ = 0;
  glm::mat4 sun_clip_from_world_{1}, shadow_from_world_{1};
  glm::mat3 shadow_offset_{1};
  glm::vec4 mirror_plane_{0};
  std::vector<std::uint8_t> pixels_;
};

}  // namespace specula::bench
