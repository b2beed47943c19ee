// Makes OpenGL's objects. They last as long as the process.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>

#include <string>

#include "peer.h"

namespace specula::bench {

void start_opengl();

/// The sources are GLSL 3.30, without their #version line.
GLuint make_program(const std::string& vertex, const std::string& fragment);

/// Positions, normals and UVs are attributes 0, 1 and 2.
GLuint make_vertex_array(const PlainMesh& mesh);

/// Mip-mapped and repeating. It is left bound to the active unit.
GLuint make_texture(const Texels& texels);

/// A framebuffer that draws into a new texture, which is left bound to the active unit.
GLuint make_texture_target(GLenum attachment, GLenum format, glm::ivec2 size);

/// A framebuffer of sRGB colour and depth.
GLuint make_multisampled_target(glm::ivec2 size, int samples);

}  // namespace specula::bench
