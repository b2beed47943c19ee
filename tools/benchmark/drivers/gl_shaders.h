// The shaders of the llvmpipe driver. Each program defines those of these names that it needs, and pays for no others:
// DEPTH_ONLY for the shadow map, CLIPPED for a mirror's view, and MIRROR, TEXTURED and CUT_OUT for its material.
#pragma once

namespace specula::bench {

constexpr const char* kVertexShader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 mesh_normal;
layout(location = 2) in vec2 mesh_uv;
uniform mat4 clip_from_mesh, shadow_from_mesh;
uniform mat3 normal_matrix, shadow_offset;
uniform vec4 clip_plane;
out vec3 normal, in_shadow_map;
out vec2 uv;

void main() {
  gl_Position = clip_from_mesh * vec4(position, 1);
  uv = mesh_uv;
  normal = normalize(normal_matrix * mesh_normal);
  in_shadow_map = (shadow_from_mesh * vec4(position, 1)).xyz;
  vec3 offset = shadow_offset * normal;
  in_shadow_map += offset.z < 0 ? offset : -offset;
#ifdef CLIPPED
  gl_ClipDistance[0] = dot(clip_plane, vec4(position, 1));
#endif
}
)";

constexpr const char* kFragmentShader = R"(
uniform sampler2D picture, mirror_view;
uniform sampler2DShadow shadow_map;
uniform vec3 color, ambient, sun_color, to_sun;
in vec3 normal, in_shadow_map;
in vec2 uv;
out vec4 result;

void main() {
  vec4 surface = vec4(color, 1);
#ifdef TEXTURED
  surface *= texture(picture, uv);
#endif
#ifdef CUT_OUT
  if (surface.a < 0.5) discard;
#endif
#if defined(MIRROR) && !defined(DEPTH_ONLY)
  result = surface * texelFetch(mirror_view, ivec2(gl_FragCoord.xy), 0);
#elif !defined(DEPTH_ONLY)
  float facing = dot(normalize(gl_FrontFacing ? normal : -normal), to_sun);
  result = vec4(surface.rgb * (ambient + sun_color * max(facing, 0.0) * texture(shadow_map, in_shadow_map)), 1);
#endif
}
)";

}  // namespace specula::bench
