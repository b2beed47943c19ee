#include "scene/obj/survey.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <unordered_map>

#include "base/side_by_side.h"

namespace specula::obj {
namespace {

/// Statements that change nothing in a picture of surfaces.
constexpr std::array<std::string_view, 16> kHarmless{
    "g",     "o",        "s",        "l",      "p",      "vp",        "mg",         "lod",
    "bevel", "c_interp", "d_interp", "usemap", "maplib", "trace_obj", "shadow_obj", ""};

/// The words that end in [begin, end). A byte counts them in short stretches, which the compiler vectorises.
std::int64_t count_words(const char* begin, const char* end) {
  std::int64_t words = 0;
  while (end - begin > 1) {
    const std::ptrdiff_t length = std::min<std::ptrdiff_t>(end - begin - 1, 496);
    std::uint8_t count = 0;
    for (std::ptrdiff_t at = 0; at < length; ++at) {
      count += static_cast<int>(!ends_word(begin[at])) & static_cast<int>(ends_word(begin[at + 1]));
    }
    words += count;
    begin += length;
  }
  return words;
}

void note_statement(std::string_view line, Mention mention, ChunkSurvey& chunk) {
  const std::string_view word = take_word(line);
  const std::string keyword = lower_case(word);
  mention.name = unquoted(line);
  if (keyword == "usemtl") {
    chunk.runs.back().end = mention.offset;
    chunk.runs.push_back({.material = std::move(mention)});
  } else if (keyword == "mtllib") {
    chunk.libraries.push_back(std::move(mention));
  } else if (!chunk.unknown && std::ranges::find(kHarmless, keyword) == kHarmless.end()) {
    mention.name = word.substr(0, 40);
    chunk.unknown = std::move(mention);
  }
}

ChunkSurvey survey_chunk(std::string_view text, std::size_t index) {
  ChunkSurvey chunk{.runs = {Run{}}};
  const char* faces_begin = text.begin();
  std::int64_t faces = 0;
  // A face of n corners is n + 1 words and n - 2 triangles, so a block of faces is counted as a whole.
  const auto count_faces = [&](const char* end) {
    if (faces > 0) chunk.runs.back().count += std::max<std::int64_t>(0, count_words(faces_begin, end) - 3 * faces);
    faces = 0;
  };
  for (const char *line = text.begin(), *next = line; line != text.end(); line = next) {
    next = static_cast<const char*>(std::memchr(line, '\n', text.end() - line)) + 1;
    const char* at = line;
    const Statement statement = read_keyword(at);
    if (statement == Statement::face) {
      ++faces;
      continue;
    }
    count_faces(line);
    faces_begin = next;
    if (statement == Statement::other) {
      note_statement({at, next}, {.chunk = index, .offset = static_cast<std::size_t>(at - text.begin())}, chunk);
    } else {
      ++chunk.own[static_cast<int>(statement)];
    }
  }
  count_faces(text.end());
  chunk.runs.back().end = text.size();
  return chunk;
}

void add_up(Survey& survey, const Location& where) {
  glm::vec<3, std::uint64_t> vertices{0};
  std::uint64_t triangles = 0;
  for (ChunkSurvey& chunk : survey.chunks) {
    chunk.before = vertices;
    vertices += chunk.own;
    for (const Run& run : chunk.runs) triangles += run.count;
    survey.libraries.insert(survey.libraries.end(), chunk.libraries.begin(), chunk.libraries.end());
  }
  limits::kVertices.enforce(std::max({vertices.x, vertices.y, vertices.z}), where);
  limits::kTriangles.enforce(triangles, where);
  survey.totals = vertices;
}

/// Makes a part for each material, and gives each run its place there.
void lay_out_parts(Survey& survey) {
  std::unordered_map<std::string_view, int> slots;
  std::vector<std::pair<Run*, int>> placed;
  const Mention none;
  const Mention* material = &none;
  for (ChunkSurvey& chunk : survey.chunks) {
    for (Run& run : chunk.runs) {
      if (run.material) material = &*run.material;
      if (run.count == 0) continue;
      const auto [entry, is_new] = slots.try_emplace(material->name, slots.size());
      if (is_new) {
        survey.parts.push_back({.slot = entry->second});
        survey.materials.push_back(*material);
      }
      MeshPart& part = survey.parts[entry->second];
      run.first = std::exchange(part.count, part.count + run.count);
      placed.emplace_back(&run, part.slot);
    }
  }
  std::uint32_t first = 0;
  for (MeshPart& part : survey.parts) part.first = std::exchange(first, first + part.count);
  for (const auto& [run, slot] : placed) run->first += survey.parts[slot].first;
}

void report_unknown(const Survey& survey, const ChunkedFile& file, LoadLog& log) {
  for (const ChunkSurvey& chunk : survey.chunks) {
    if (!chunk.unknown) continue;
    const Location where = file.locate(chunk.unknown->chunk, chunk.unknown->offset);
    if (survey.totals.x == 0) throw Error(where, "it is not an OBJ file: it has no vertices, and has lines like this");
    log.warn(where, fmt::format("'{}' is not a statement that Specula reads; it and any others are skipped",
                                chunk.unknown->name));
    return;
  }
}

}  // namespace

Survey survey_of(ChunkedFile& file, LoadLog& log) {
  Survey survey{.chunks = std::vector<ChunkSurvey>(file.chunk_count())};
  side_by_side(file.chunk_count(),
               [&](std::size_t chunk) { survey.chunks[chunk] = survey_chunk(file.read(chunk), chunk); });
  add_up(survey, {file.name()});
  lay_out_parts(survey);
  report_unknown(survey, file, log);
  return survey;
}

}  // namespace specula::obj
