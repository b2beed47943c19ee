// The first pass over an OBJ file only counts, so that the second can write each value straight to its place.
#pragma once

#include <glm/glm.hpp>

#include <optional>
#include <string>
#include <vector>

#include "scene/mesh.h"
#include "scene/obj/chunked_file.h"
#include "scene/obj/text.h"

namespace specula::obj {

/// The first three also number the parts of a face's corner, and the components of Counts.
enum class Statement { position, uv, normal, face, other };

/// How many positions, UVs and normals.
using Counts = glm::uvec3;

/// Tells what the line at `at` is. It moves past the keyword of a vertex or a face, and up to any other.
inline Statement read_keyword(const char*& at) {
  at = skip_blanks(at);
  const auto letter = [&](int index) { return at[index] | 0x20; };
  const auto take = [&](int length, Statement statement) {
    if (!ends_word(at[length])) return Statement::other;
    at += length;
    return statement;
  };
  if (letter(0) == 'f') return take(1, Statement::face);
  if (letter(0) != 'v') return Statement::other;
  if (letter(1) == 'n') return take(2, Statement::normal);
  if (letter(1) == 't') return take(2, Statement::uv);
  return take(1, Statement::position);
}

/// A name in the file, and where it stands.
struct Mention {
  std::string name;
  std::size_t chunk = 0, offset = 0;
};

/// The faces between one `usemtl` or chunk's edge and the next.
struct Run {
  std::size_t end = 0;  ///< In its chunk's text.
  std::optional<Mention> material;
  std::uint32_t first = 0, count = 0;  ///< Its triangles' place in the mesh.
};

struct ChunkSurvey {
  Counts before{0}, own{0};
  std::vector<Run> runs;
  std::vector<Mention> libraries;
  std::optional<Mention> unknown;  ///< Its first statement that Specula does not know.
};

struct Survey {
  std::vector<ChunkSurvey> chunks;
  Counts totals{0};
  std::vector<MeshPart> parts;  ///< Not yet bounded.
  /// Each part's first `usemtl`. Faces that have none come under an empty name.
  std::vector<Mention> materials;
  std::vector<Mention> libraries;
};

Survey survey_of(ChunkedFile& file, LoadLog& log);

}  // namespace specula::obj
