#include "scene/obj/chunk_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "scene/obj/digits.h"

namespace specula::obj {
namespace {

constexpr int kPosition = 0, kUv = 1, kNormal = 2;
constexpr std::array<std::string_view, 3> kKindNames{"vertex", "texture coordinate", "normal"};
constexpr std::string_view kChanged = "the file changed while it was being read";

/// A corner's indices of position, UV and normal.
using Corner = std::array<std::uint32_t, 3>;
/// The numbers of a vertex: at most x, y, z and a colour with alpha.
using Numbers = std::array<double, 7>;

class ChunkReader {
 public:
  ChunkReader(ChunkedFile& file, const Survey& survey, std::size_t chunk, SharedMesh& shared)
      : file_(file),
        chunk_(chunk),
        text_(file.read(chunk)),
        shared_(shared),
        mesh_(shared.mesh),
        totals_(survey.totals),
        seen_(survey.chunks[chunk].before),
        last_(seen_ + survey.chunks[chunk].own) {}

  ChunkResult read(const std::vector<Run>& runs) {
    const char* at = text_.begin();
    bool as_counted = true;
    for (const Run& run : runs) {
      next_ = run.first;
      end_ = run.first + run.count;
      same_ = {{{next_, next_}, {next_, next_}}};
      while (at < text_.begin() + run.end) at = read_line(at) + 1;
      as_counted = as_counted && next_ == end_;
      result_.uvs.unwritten.push_back(same_[0]);
      result_.normals.unwritten.push_back(same_[1]);
    }
    if (!as_counted || seen_ != last_) throw Error({file_.name()}, kChanged);
    return std::move(result_);
  }

 private:
  [[noreturn]] void fail(const char* at, std::string_view cause) const {
    throw Error(file_.locate(chunk_, at - text_.begin()), cause);
  }

  void doubt(const char* at, std::string_view cause) {
    if (!result_.doubt) result_.doubt = {std::string(cause), chunk_, static_cast<std::size_t>(at - text_.begin())};
  }

  std::string_view word_at(const char* at) const {
    std::string_view rest(at, text_.end());
    return take_word(rest).substr(0, 40);
  }

  /// Gives the line's end, as the other readers do.
  const char* read_line(const char* at) {
    const Statement statement = read_keyword(at);
    if (statement == Statement::face) return read_face(at);
    if (statement == Statement::other) return std::find(at, text_.end(), '\n');
    return read_vertex(at, static_cast<int>(statement));
  }

  const char* read_vertex(const char* at, int kind) {
    Numbers numbers;
    numbers[1] = 0;
    std::size_t count = 0;
    for (at = skip_blanks(at); *at != '\n'; at = skip_blanks(at)) {
      if (count == numbers.size()) fail(at, "the line has too many numbers");
      const char* end = read_decimal(at, text_.end(), numbers[count++]);
      if (end == nullptr) fail(at, not_a_number(word_at(at)));
      at = end;
    }
    if (count < (kind == kUv ? 1U : 3U)) fail(at, fmt::format("the {} has too few numbers", kKindNames[kind]));
    if (seen_[kind] == last_[kind]) fail(at, kChanged);
    const std::uint32_t index = seen_[kind]++;
    if (kind == kUv) {
      mesh_.uvs[0].values[index] = {numbers[0], numbers[1]};
    } else if (kind == kNormal) {
      mesh_.normals.values[index] = {numbers[0], numbers[1], numbers[2]};
    } else {
      mesh_.positions[index] = glm::dvec3(numbers[0], numbers[1], numbers[2]) - mesh_.origin;
      if (count == 5) fail(at, "a vertex is x y z, or x y z r g b");
      if (count > 5) set_color(index, numbers);
    }
    return at;
  }

  void set_color(std::uint32_t index, const Numbers& numbers) {
    std::call_once(shared_.colors_made, [&] { mesh_.colors.values.assign(totals_.x, glm::vec4(-1)); });
    mesh_.colors.values[index] = glm::max(glm::vec4(numbers[3], numbers[4], numbers[5], 1), 0.0F);
  }

  [[gnu::always_inline]] std::uint32_t read_index(const char*& at, int kind) {
    const Digits digits = read_digits(at);
    if (digits.value - 1 < totals_[kind] && digits.count < 8) {
      at += digits.count;
      return digits.value - 1;
    }
    const auto [index, end] = read_odd_index(at, kind);
    at = end;
    return index;
  }

  /// An index that has a sign, or is long, or wrong.
  [[gnu::noinline]] std::pair<std::uint32_t, const char*> read_odd_index(const char* at, int kind) {
    std::int64_t number = 0;
    const auto [end, failure] = std::from_chars(at + (*at == '+' ? 1 : 0), text_.end(), number);
    if (failure != std::errc()) fail(at, fmt::format("'{}' is not an index", word_at(at)));
    const std::int64_t index = number < 0 ? seen_[kind] + number : number - 1;
    if (index >= 0 && index < totals_[kind]) return {index, end};
    if (kind != kPosition && totals_[kind] == 0) {
      doubt(at, fmt::format("a face names a {}, but the file has none; it goes without", kKindNames[kind]));
      return {0, end};
    }
    const std::string reason = number == 0  ? "indices start at 1"
                               : number < 0 ? fmt::format("{} come before this line", seen_[kind])
                                            : fmt::format("the file has {}", totals_[kind]);
    fail(at, fmt::format("there is no {} {}: {}", kKindNames[kind], number, reason));
  }

  [[gnu::always_inline]] Corner read_corner(const char*& at) {
    const char* start = at;
    Corner corner{read_index(at, kPosition), totals_[kUv], totals_[kNormal]};
    if (*at == '/' && *++at != '/' && !ends_word(*at)) corner[kUv] = read_index(at, kUv);
    if (*at == '/' && !ends_word(*++at)) corner[kNormal] = read_index(at, kNormal);
    if (!ends_word(*at))
      fail(start, fmt::format("'{}' is not a corner: write v, v/vt, v//vn or v/vt/vn", word_at(start)));
    return corner;
  }

  const char* read_face(const char* at) {
    const char* start = at;
    const std::uint32_t first_triangle = next_;
    Corner first{}, previous{};
    std::uint32_t count = 0;
    for (at = skip_blanks(at); *at != '\n'; at = skip_blanks(at), ++count) {
      const Corner corner = read_corner(at);
      if (count == 0) first = corner;
      if (count >= 2) add_triangle(first, previous, corner);
      previous = corner;
    }
    if (count < 2) fail(start, "a face needs three corners");
    if (count == 2) doubt(start, "a face has only two corners, and is skipped");
    if (count > 3) note_polygon(result_.polygons, first_triangle, count);
    return at;
  }

  [[gnu::always_inline]] void add_triangle(const Corner& a, const Corner& b, const Corner& c) {
    // A fault further on may have upset the survey's count: read on, to report that fault.
    if (next_ < end_) {
      const glm::uvec3 triangle(a[kPosition], b[kPosition], c[kPosition]);
      mesh_.triangles[next_] = triangle;
      add_indices(kUv, {a[kUv], b[kUv], c[kUv]}, triangle, result_.uvs, mesh_.uvs[0].corners);
      add_indices(kNormal, {a[kNormal], b[kNormal], c[kNormal]}, triangle, result_.normals, mesh_.normals.corners);
    }
    ++next_;
  }

  [[gnu::always_inline]] void add_indices(int kind, const glm::uvec3& indices, const glm::uvec3& triangle,
                                          IndexUse& use, Buffer<glm::uvec3>& corners) {
    const std::uint32_t none = totals_[kind];
    if (none == 0) return;
    (std::max({indices.x, indices.y, indices.z}) == none ? use.omitted : use.given) = true;
    TriangleRange& same = same_[kind - 1];
    if (same.end == next_ && indices == triangle) {
      ++same.end;
    } else {
      corners[next_] = indices;
      use.differs = true;
    }
  }

  const ChunkedFile& file_;
  std::size_t chunk_;
  std::string_view text_;
  SharedMesh& shared_;
  Mesh& mesh_;
  Counts totals_, seen_, last_;
  std::uint32_t next_ = 0, end_ = 0;   ///< The current run's triangles.
  std::array<TriangleRange, 2> same_;  ///< Its first ones, while their UVs' and normals' indices are the positions'.
  ChunkResult result_;
};

}  // namespace

ChunkResult read_chunk(ChunkedFile& file, const Survey& survey, std::size_t chunk, SharedMesh& shared) {
  return ChunkReader(file, survey, chunk, shared).read(survey.chunks[chunk].runs);
}

}  // namespace specula::obj
