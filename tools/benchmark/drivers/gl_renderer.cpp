#include "gl_renderer.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "gl_shaders.h"

namespace specula::bench {
namespace {

constexpr int kShadowMapSide = 2048;
constexpr float kShadowOffsetTexels = 2;
constexpr int kPictureUnit = 0, kShadowUnit = 1, kMirrorUnit = 2;

void set(GLuint program, const char* name, int value) { glUniform1i(glGetUniformLocation(program, name), value); }
void set(GLuint program, const char* name, const glm::vec3& value) {
  glUniform3fv(glGetUniformLocation(program, name), 1, glm::value_ptr(value));
}
void set(GLuint program, const char* name, const glm::vec4& value) {
  glUniform4fv(glGetUniformLocation(program, name), 1, glm::value_ptr(value));
}
void set(GLuint program, const char* name, const glm::mat3& value) {
  glUniformMatrix3fv(glGetUniformLocation(program, name), 1, GL_FALSE, glm::value_ptr(value));
}
void set(GLuint program, const char* name, const glm::mat4& value) {
  glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, glm::value_ptr(value));
}

bool outside_frustum(const Box<float>& box, const glm::mat4& clip_from_box) {
  glm::bvec3 all_below(true), all_above(true);
  for (int index = 0; index < 8; ++index) {
    const glm::vec4 corner = clip_from_box * glm::vec4(box.corner(index), 1);
    all_below = all_below && glm::lessThan(glm::vec3(corner), glm::vec3(-corner.w));
    all_above = all_above && glm::greaterThan(glm::vec3(corner), glm::vec3(corner.w));
  }
  return glm::any(all_below || all_above);
}

glm::mat3 normal_matrix(const JobObject& object) {
  return glm::transpose(glm::inverse(glm::mat3(object.world_from_mesh)));
}

}  // namespace

GlRenderer::GlRenderer(const LoadedJob& job)
    : job_(job), sun_(job.lights.at(0)), pixels_(std::size_t{4} * job.size.x * job.size.y) {
  for (const PlainMesh& mesh : job.geometry) {
    arrays_.push_back(make_vertex_array(mesh));
    Box<float>& box = mesh_bounds_.emplace_back();
    for (const glm::vec3& position : mesh.positions) box.add(position);
  }
  for (const JobObject& object : job.objects) {
    bounds_.add(mesh_bounds_[object.mesh].transformed(object.world_from_mesh));
    if (job.materials[object.material].type == "mirror") mirror_ = &object;
  }
  for (const auto& [name, texels] : job.textures) textures_[name] = make_texture(texels);

  multisampled_ = make_multisampled_target(job.size, job.samples > 1 ? job.samples : 0);
  finished_ = job.samples > 1 ? make_texture_target(GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, job.size) : multisampled_;
  glActiveTexture(GL_TEXTURE0 + kShadowUnit);
  shadow_map_ = make_texture_target(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, glm::ivec2(kShadowMapSide));
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glActiveTexture(GL_TEXTURE0 + kMirrorUnit);
  if (mirror_ != nullptr) mirror_view_ = make_texture_target(GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, job.size);
  glActiveTexture(GL_TEXTURE0 + kPictureUnit);

  fit_shadow_map();
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_FRAMEBUFFER_SRGB);
  glClearColor(job.sky.r, job.sky.g, job.sky.b, 1);
}

void GlRenderer::fit_shadow_map() {
  const glm::vec3 up = glm::abs(sun_.vector.y) < 0.99F ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0);
  const glm::mat4 sun_from_world = glm::lookAt(glm::vec3(0), sun_.vector, up);
  Bounds seen;
  for (const JobObject& object : job_.objects) {
    seen.add(mesh_bounds_[object.mesh].transformed(sun_from_world * object.world_from_mesh));
  }
  const double texel = glm::max(seen.size().x, seen.size().y) / kShadowMapSide;
  const glm::vec3 low = seen.low - 4 * texel, high = seen.high + 4 * texel;
  sun_clip_from_world_ = glm::ortho(low.x, high.x, low.y, high.y, -high.z, -low.z) * sun_from_world;
  shadow_from_world_ =
      glm::scale(glm::translate(glm::mat4(1), glm::vec3(0.5F)), glm::vec3(0.5F)) * sun_clip_from_world_;
  shadow_offset_ = glm::mat3(shadow_from_world_) * (kShadowOffsetTexels * static_cast<float>(texel));
}

GLuint GlRenderer::program_for(const JobMaterial& material, Pass pass) {
  std::string defines;
  if (pass == Pass::shadow) defines += "#define DEPTH_ONLY\n";
  if (pass == Pass::reflection) defines += "#define CLIPPED\n";
  if (material.type == "mirror") defines += "#define MIRROR\n";
  if (!material.texture.empty()) defines += "#define TEXTURED\n";
  if (material.cut_out) defines += "#define CUT_OUT\n";
  GLuint& program = programs_[defines];
  if (program == 0) {
    program = make_program(defines + kVertexShader, defines + kFragmentShader);
    glUseProgram(program);
    set(program, "picture", kPictureUnit);
    set(program, "shadow_map", kShadowUnit);
    set(program, "mirror_view", kMirrorUnit);
    set(program, "shadow_offset", shadow_offset_);
    set(program, "ambient", job_.ambient);
    set(program, "sun_color", sun_.color);
    set(program, "to_sun", -sun_.vector);
  }
  return program;
}

void GlRenderer::draw_object(const JobObject& object, const glm::mat4& clip_from_world, Pass pass) {
  const glm::mat4 clip_from_mesh = clip_from_world * object.world_from_mesh;
  if (outside_frustum(mesh_bounds_[object.mesh], clip_from_mesh)) return;
  const JobMaterial& material = job_.materials[object.material];
  const GLuint program = program_for(material, pass);
  glUseProgram(program);
  set(program, "clip_from_mesh", clip_from_mesh);
  if (pass != Pass::shadow) {
    set(program, "shadow_from_mesh", shadow_from_world_ * object.world_from_mesh);
    set(program, "normal_matrix", normal_matrix(object));
    set(program, "clip_plane", mirror_plane_ * object.world_from_mesh);
    set(program, "color", material.color);
    // OpenGL's clip space is left-handed, so an unmirrored transform to it has a negative determinant.
    glFrontFace(glm::determinant(clip_from_mesh) < 0 ? GL_CCW : GL_CW);
  }
  if (!material.texture.empty()) glBindTexture(GL_TEXTURE_2D, textures_.at(material.texture));
  glBindVertexArray(arrays_[object.mesh]);
  glDrawElements(GL_TRIANGLES, 3 * job_.geometry[object.mesh].triangles.size(), GL_UNSIGNED_INT, nullptr);
}

void GlRenderer::draw_shadows() {
  glBindFramebuffer(GL_FRAMEBUFFER, shadow_map_);
  glViewport(0, 0, kShadowMapSide, kShadowMapSide);
  glClear(GL_DEPTH_BUFFER_BIT);
  for (const JobObject& object : job_.objects) {
    if (object.shadow) draw_object(object, sun_clip_from_world_, Pass::shadow);
  }
}

void GlRenderer::draw_pass(const glm::mat4& clip_from_world, Pass pass, GLuint resolved) {
  glBindFramebuffer(GL_FRAMEBUFFER, multisampled_);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  for (const JobObject& object : job_.objects) {
    if (pass == Pass::camera || &object != mirror_) draw_object(object, clip_from_world, pass);
  }
  if (resolved == multisampled_) return;
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved);
  glBlitFramebuffer(0, 0, job_.size.x, job_.size.y, 0, 0, job_.size.x, job_.size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void GlRenderer::draw_reflection(const glm::mat4& clip_from_world, const glm::vec3& eye) {
  const PlainMesh& mesh = job_.geometry[mirror_->mesh];
  const glm::vec3 point = mirror_->world_from_mesh * glm::vec4(mesh.positions.front(), 1);
  const glm::vec3 either_normal = glm::normalize(normal_matrix(*mirror_) * mesh.normals.front());
  const glm::vec3 normal = glm::faceforward(either_normal, point - eye, either_normal);
  mirror_plane_ = glm::vec4(normal, -glm::dot(normal, point));
  const glm::mat4 reflection = glm::mat4(1) - 2.0F * glm::outerProduct(glm::vec4(normal, 0), mirror_plane_);
  glEnable(GL_CLIP_DISTANCE0);
  draw_pass(clip_from_world * reflection, Pass::reflection, mirror_view_);
  glDisable(GL_CLIP_DISTANCE0);
}

const std::uint8_t* GlRenderer::draw(const JobView& view) {
  const float far = 3 * (glm::length(bounds_.size()) + glm::distance(bounds_.centre(), glm::dvec3(view.eye)));
  const float aspect = static_cast<float>(job_.size.x) / static_cast<float>(job_.size.y);
  const glm::mat4 clip_from_world = glm::perspective(glm::radians(view.fov), aspect, far / 2000, far) *
                                    glm::lookAt(view.eye, view.eye + view.forward, view.up);
  glViewport(0, 0, job_.size.x, job_.size.y);
  if (mirror_ != nullptr) draw_reflection(clip_from_world, view.eye);
  draw_pass(clip_from_world, Pass::camera, finished_);
  glBindFramebuffer(GL_FRAMEBUFFER, finished_);
  glReadPixels(0, 0, job_.size.x, job_.size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels_.data());
  return pixels_.data();
}

}  // namespace specula::bench
