#pragma once

#include <glm/glm.hpp>

#include <map>
#include <string>

#include "scene/gltf/document.h"

namespace specula::gltf {

struct DracoMesh {
  Buffer<glm::uvec3> triangles;
  std::map<std::string, Buffer<glm::vec4>> attributes;  ///< By their glTF names, and all of one size.
};

/// Decodes a primitive that has the Draco extension, and says that it has at most `most_triangles`.
DracoMesh decode_draco(const Document& document, const tinygltf::Primitive& primitive, std::uint64_t most_triangles);

}  // namespace specula::gltf
