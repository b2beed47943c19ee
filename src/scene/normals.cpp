#include "scene/normals.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "scene/corner_normal.h"
#include "scene/vertex_fans.h"

namespace specula {
namespace {

constexpr float kCreaseCosine = 0.766F;      // 40 degrees
constexpr float kHalfCreaseCosine = 0.940F;  // 20 degrees
constexpr float kFlatCosine = 0.999999F;
constexpr std::size_t kLargeFan = 64;
constexpr std::size_t kBlockVertices = 1024;

/// A triangle as one of its corners sees it. One with no area has no normal and no angle.
struct Wedge {
  glm::vec3 normal{0};
  float angle = 0;
};

Wedge wedge_at(const Mesh& mesh, std::uint32_t corner) {
  const glm::uvec3& triangle = mesh.triangles[corner / 3];
  const glm::dvec3 apex(mesh.positions[triangle[corner % 3]]);
  const glm::dvec3 from = glm::dvec3(mesh.positions[triangle[(corner + 1) % 3]]) - apex;
  const glm::dvec3 to = glm::dvec3(mesh.positions[triangle[(corner + 2) % 3]]) - apex;
  const glm::dvec3 across = glm::cross(from, to);
  const double sine = glm::length(across), cosine = glm::dot(from, to);  // Both times the edges' lengths.
  if (sine <= 1e-6 * std::abs(cosine)) return {};
  // The angle in right angles, to within 4 degrees, which is enough for a weight.
  return {across * (1 / sine), static_cast<float>(1 - cosine / (sine + std::abs(cosine)))};
}

/// The mean, by angle, of the wedges that lie within an angle of `normal`, given by its cosine.
glm::vec3 mean_near(const std::vector<Wedge>& wedges, const glm::vec3& normal, float cosine) {
  glm::vec3 sum{0};
  for (const Wedge& wedge : wedges) {
    if (glm::dot(wedge.normal, normal) >= cosine) sum += wedge.normal * wedge.angle;
  }
  return unit_or_zero(sum);
}

/// Joins wedges that point alike, leaving a few hundred at most, so that a huge fan takes linear time.
std::vector<Wedge> merged(const std::vector<Wedge>& wedges) {
  std::map<std::array<int, 3>, glm::vec3> sums;
  for (const Wedge& wedge : wedges) {
    const glm::ivec3 cell(glm::round(wedge.normal * 4.0F));
    sums.try_emplace({cell.x, cell.y, cell.z}, 0).first->second += wedge.normal * wedge.angle;
  }
  std::vector<Wedge> result;
  result.reserve(sums.size());
  for (const auto& [cell, sum] : sums) result.push_back({unit_or_zero(sum), glm::length(sum)});
  return result;
}

/// What a block of vertices needs besides one normal for each.
struct Block {
  std::vector<glm::vec3> extras;
  std::vector<glm::uvec2> uses;  ///< A corner, and which of the extras it takes.
  std::size_t first_extra = 0;
  bool curved = false;

  void use_extra(std::uint32_t corner, const glm::vec3& normal) {
    if (extras.empty() || extras.back() != normal) extras.push_back(normal);
    uses.emplace_back(corner, extras.size() - 1);
  }
};

/// Gives the vertices at one point their normal, and the corners that lie across a crease from it their own.
void shade_fan(const Mesh& mesh, const std::vector<std::uint32_t>& corners, const std::vector<Wedge>& wedges,
               Creases creases, Buffer<glm::vec3>& values, Block& block) {
  const glm::vec3 mean = mean_near(wedges, glm::vec3(0), 0);
  const bool smooth = creases == Creases::smoothed || std::ranges::all_of(wedges, [&](const Wedge& wedge) {
                        return wedge.angle == 0 || glm::dot(wedge.normal, mean) >= kHalfCreaseCosine;
                      });
  const std::vector<Wedge> few = !smooth && wedges.size() > kLargeFan ? merged(wedges) : std::vector<Wedge>{};
  glm::vec3 shared{0};
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const Wedge& wedge = wedges[index];
    const glm::vec3 normal = smooth ? mean : mean_near(few.empty() ? wedges : few, wedge.normal, kCreaseCosine);
    if (index == 0) shared = normal;
    values[mesh.triangles[corners[index] / 3][corners[index] % 3]] = shared;
    if (normal != shared) block.use_extra(corners[index], normal);
    if (wedge.angle > 0 && glm::dot(normal, wedge.normal) < kFlatCosine) block.curved = true;
  }
}

void append_extras(const Mesh& mesh, std::vector<Block>& blocks, Attribute<glm::vec3>& normals) {
  std::size_t count = normals.values.size();
  for (Block& block : blocks) block.first_extra = std::exchange(count, count + block.extras.size());
  if (count == normals.values.size()) return;
  normals.values.resize(count);
  normals.corners = mesh.triangles;
  tbb::parallel_for(std::size_t{0}, blocks.size(), [&](std::size_t index) {
    const Block& block = blocks[index];
    std::ranges::copy(block.extras, normals.values.data() + block.first_extra);
    for (const glm::uvec2& use : block.uses) normals.corners[use.x / 3][use.x % 3] = block.first_extra + use.y;
  });
}

}  // namespace

Attribute<glm::vec3> make_normals(const Mesh& mesh, Creases creases) {
  const VertexFans fans(mesh);
  const std::size_t count = mesh.positions.size();
  Attribute<glm::vec3> normals{Buffer<glm::vec3>(count)};
  std::vector<Block> blocks((count + kBlockVertices - 1) / kBlockVertices);
  const auto end_of = [&](std::size_t block) { return std::min(count, (block + 1) * kBlockVertices); };
  tbb::parallel_for(std::size_t{0}, blocks.size(), [&](std::size_t block) {
    std::fill(normals.values.data() + block * kBlockVertices, normals.values.data() + end_of(block), glm::vec3(0));
  });
  tbb::parallel_for(std::size_t{0}, blocks.size(), [&](std::size_t block) {
    std::vector<std::uint32_t> corners;
    std::vector<Wedge> wedges;
    for (std::size_t vertex = block * kBlockVertices; vertex < end_of(block); ++vertex) {
      fans.gather(vertex, corners);
      wedges.clear();
      for (const std::uint32_t corner : corners) wedges.push_back(wedge_at(mesh, corner));
      shade_fan(mesh, corners, wedges, creases, normals.values, blocks[block]);
    }
  });
  if (std::ranges::none_of(blocks, &Block::curved)) return {};
  append_extras(mesh, blocks, normals);
  return normals;
}

}  // namespace specula
