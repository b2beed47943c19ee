#include "scene/obj/geometry.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "base/side_by_side.h"
#include "image/color.h"
#include "scene/mesh_bounds.h"
#include "scene/normals.h"
#include "scene/obj/chunk_reader.h"

namespace specula::obj {
namespace {

using Results = std::vector<ChunkResult>;

/// Pages that nothing writes to cost nothing, so there is room for indices that may not be needed.
template <class Value>
void make_room(Attribute<Value>& attribute, std::uint32_t count, std::size_t triangles) {
  if (count == 0) return;
  attribute.values.resize(count + 1);
  attribute.values.back() = Value(0);
  attribute.corners.resize(triangles);
}

/// Drops what no face needs of an attribute, and fills in the rest. Tells whether some faces go without it.
template <class Value>
bool settle(Attribute<Value>& attribute, const Mesh& mesh, const Results& results, IndexUse ChunkResult::*use) {
  const auto any = [&](bool IndexUse::*fact) {
    return std::ranges::any_of(results, [&](const ChunkResult& result) { return result.*use.*fact; });
  };
  if (!any(&IndexUse::given)) {
    attribute = {};
    return true;
  }
  if (!any(&IndexUse::omitted)) attribute.values.pop_back();
  if (any(&IndexUse::differs)) {
    side_by_side(results.size(), [&](std::size_t chunk) {
      for (const TriangleRange& range : (results[chunk].*use).unwritten) {
        std::copy_n(mesh.triangles.data() + range.begin, range.end - range.begin,
                    attribute.corners.data() + range.begin);
      }
    });
  } else {
    attribute.corners = Buffer<glm::uvec3>();
  }
  return any(&IndexUse::omitted);
}

/// Gives made normals to the corners that have the file's spare one.
void add_missing_normals(Mesh& mesh) {
  Attribute<glm::vec3> made = make_normals(mesh, Creases::kept);
  Attribute<glm::vec3>& normals = mesh.normals;
  if (normals.empty()) {
    normals = std::move(made);
  } else if (!made.empty()) {
    const auto first_made = static_cast<std::uint32_t>(normals.values.size());
    if (normals.corners.empty()) normals.corners = mesh.triangles;
    normals.values.insert(normals.values.end(), made.values.begin(), made.values.end());
    tbb::parallel_for(std::size_t{0}, mesh.triangles.size(), [&](std::size_t index) {
      glm::uvec3& own = normals.corners[index];
      own = glm::mix(own, mesh.corners_of(made)[index] + first_made, glm::equal(own, glm::uvec3(first_made - 1)));
    });
  }
}

/// The file's colours are sRGB, up to 1 or to 255. A vertex without one is negative, and becomes white.
void decode_colors(Buffer<glm::vec4>& colors) {
  const bool bytes = std::ranges::any_of(colors, [](const glm::vec4& c) { return std::max({c.r, c.g, c.b}) >= 2; });
  tbb::parallel_for(std::size_t{0}, colors.size(), [&](std::size_t index) {
    const glm::vec4 c = colors[index].a < 0 ? glm::vec4(1) : glm::min(colors[index] / (bytes ? 255.0F : 1.0F), 1.0F);
    colors[index] = {linear_from_srgb(c.r), linear_from_srgb(c.g), linear_from_srgb(c.b), 1};
  });
}

Results read_chunks(ChunkedFile& file, const Survey& survey, SharedMesh& shared) {
  Results results(survey.chunks.size());
  side_by_side(results.size(), [&](std::size_t chunk) { results[chunk] = read_chunk(file, survey, chunk, shared); });
  bound_parts(shared.mesh);
  return results;
}

void report_doubt(const Results& results, const ChunkedFile& file, LoadLog& log) {
  for (const ChunkResult& result : results) {
    if (!result.doubt) continue;
    log.warn(file.locate(result.doubt->chunk, result.doubt->offset), result.doubt->name);
    return;
  }
}

}  // namespace

Mesh read_geometry(ChunkedFile& file, const Survey& survey, LoadLog& log) {
  SharedMesh shared;
  Mesh& mesh = shared.mesh;
  mesh.parts = survey.parts;
  mesh.positions.resize(survey.totals.x);
  mesh.triangles.resize(mesh.parts.empty() ? 0 : mesh.parts.back().first + mesh.parts.back().count);
  make_room(mesh.uvs[0], survey.totals.y, mesh.triangles.size());
  make_room(mesh.normals, survey.totals.z, mesh.triangles.size());

  Results results = read_chunks(file, survey, shared);
  if (mesh.parts.empty()) throw Error({file.name()}, "it has no faces, so there is nothing to draw");
  // The floats of a far-off model have lost its detail, but they tell where to measure it from.
  mesh.origin = origin_for(bounds_of(mesh));
  if (mesh.origin != glm::dvec3(0)) results = read_chunks(file, survey, shared);
  report_doubt(results, file, log);

  settle(mesh.uvs[0], mesh, results, &ChunkResult::uvs);
  const bool lacks_normals = settle(mesh.normals, mesh, results, &ChunkResult::normals);
  side_by_side(results.size(), [&](std::size_t chunk) { recut(results[chunk].polygons, mesh, {file.name()}); });
  if (lacks_normals) add_missing_normals(mesh);
  decode_colors(mesh.colors.values);
  return std::move(mesh);
}

}  // namespace specula::obj
