#include "gl_objects.h"

#include <array>
#include <stdexcept>

namespace specula::bench {
namespace {

GLuint generated(void (*generate)(GLsizei, GLuint*)) {
  GLuint name = 0;
  generate(1, &name);
  return name;
}

void attach_shader(GLuint program, GLenum stage, const std::string& source) {
  const GLuint shader = glCreateShader(stage);
  const std::array<const char*, 2> parts{"#version 330\n", source.c_str()};
  glShaderSource(shader, parts.size(), parts.data(), nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

template <class Value>
void fill_buffer(GLenum target, const std::vector<Value>& values) {
  glBindBuffer(target, generated(glGenBuffers));
  glBufferData(target, values.size() * sizeof(Value), values.data(), GL_STATIC_DRAW);
}

template <class Vector>
void set_attribute(GLuint index, const std::vector<Vector>& values) {
  if (values.empty()) return;
  fill_buffer(GL_ARRAY_BUFFER, values);
  glVertexAttribPointer(index, Vector::length(), GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(index);
}

GLuint bind_new_framebuffer() {
  const GLuint framebuffer = generated(glGenFramebuffers);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  return framebuffer;
}

}  // namespace

void start_opengl() {
  const std::array attributes{OSMESA_PROFILE, OSMESA_CORE_PROFILE, OSMESA_CONTEXT_MAJOR_VERSION, 4, 0};
  static std::array<GLubyte, 4> unused_window;
  OSMesaContext context = OSMesaCreateContextAttribs(attributes.data(), nullptr);
  if (context == nullptr || OSMesaMakeCurrent(context, unused_window.data(), GL_UNSIGNED_BYTE, 1, 1) == GL_FALSE) {
    throw std::runtime_error("OSMesa has no OpenGL 4 context");
  }
}

GLuint make_program(const std::string& vertex, const std::string& fragment) {
  const GLuint program = glCreateProgram();
  attach_shader(program, GL_VERTEX_SHADER, vertex);
  attach_shader(program, GL_FRAGMENT_SHADER, fragment);
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) throw std::runtime_error("these shaders do not link:\n" + vertex + fragment);
  return program;
}

GLuint make_vertex_array(const PlainMesh& mesh) {
  const GLuint array = generated(glGenVertexArrays);
  glBindVertexArray(array);
  set_attribute(0, mesh.positions);
  set_attribute(1, mesh.normals);
  set_attribute(2, mesh.uvs);
  fill_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh.triangles);
  return array;
}

GLuint make_texture(const Texels& texels) {
  const GLuint texture = generated(glGenTextures);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, texels.size.x, texels.size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               texels.values.data());
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  return texture;
}

GLuint make_texture_target(GLenum attachment, GLenum format, glm::ivec2 size) {
  const GLuint texture = generated(glGenTextures);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexStorage2D(GL_TEXTURE_2D, 1, format, size.x, size.y);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  const GLuint framebuffer = bind_new_framebuffer();
  glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
  return framebuffer;
}

GLuint make_multisampled_target(glm::ivec2 size, int samples) {
  const GLuint framebuffer = bind_new_framebuffer();
  const auto attach = [&](GLenum attachment, GLenum format) {
    const GLuint buffer = generated(glGenRenderbuffers);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  };
  attach(GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8);
  attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
  return framebuffer;
}

}  // namespace specula::bench
