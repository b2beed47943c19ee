#pragma once

#include <cstdint>
#include <vector>

#include "scene/mesh.h"

namespace specula {

/// The triangles' corners round each point of a mesh. Corner `3 * t + k` is vertex k of triangle t.
class VertexFans {
 public:
  explicit VertexFans(const Mesh& mesh);

  /// Sets `corners` to those at the vertex's position, in rising order. Of the vertices that share a position, the
  /// first has them all and the rest have none.
  void gather(std::uint32_t vertex, std::vector<std::uint32_t>& corners) const;

 private:
  Buffer<std::uint32_t> first_, next_;  ///< A linked list of corners for each vertex.
};

}  // namespace specula
