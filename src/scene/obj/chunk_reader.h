// The second pass over an OBJ file: one chunk's vertices and faces, written to their places in the mesh.
#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "scene/mesh.h"
#include "scene/obj/polygons.h"
#include "scene/obj/survey.h"

namespace specula::obj {

/// A mesh with room for all that the survey counted, which the chunks fill side by side. UVs and normals have one more
/// value than the file, for the corners that name none.
struct SharedMesh {
  Mesh mesh;
  std::once_flag
      colors_made;  ///< The first vertex that has a colour makes room for all. They are as the file has them.
};

struct TriangleRange {
  std::uint32_t begin = 0, end = 0;
};

/// What a chunk's faces did with UVs, or with normals.
struct IndexUse {
  bool given = false, omitted = false;
  bool differs = false;  ///< Some index is not the position's.
  /// Triangles whose indices are the positions'. They are left unwritten, for most files then need none.
  std::vector<TriangleRange> unwritten;
};

struct ChunkResult {
  std::vector<Polygons> polygons;  ///< Cut as fans for now, since their positions may be in other chunks.
  IndexUse uvs, normals;
  std::optional<Mention> doubt;  ///< The cause of its first warning.
};

ChunkResult read_chunk(ChunkedFile& file, const Survey& survey, std::size_t chunk, SharedMesh& shared);

}  // namespace specula::obj
