#include "cli/golden/check_goldens.h"

#include <fmt/core.h>

#include <chrono>
#include <utility>

#include "base/limits.h"
#include "cli/comparison_text.h"
#include "cli/file_names.h"
#include "cli/golden/scene_search.h"
#include "cli/output_format.h"
#include "cli/progress_bar.h"
#include "cubemap/layout.h"
#include "render/cube_shots.h"

namespace specula {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

/// The camera's shot, or a probe's six, which are as `bake --layout strip` takes them.
std::vector<Shot> shots_of(const Scene& scene, std::optional<int> probe) {
  if (!probe) return {camera_shot(scene)};
  return cube_shots(scene.probes[*probe].position, Axes::flip_x, scene.probes[*probe].size, probe, Display{});
}

/// One picture of a scene, and the names of its files.
struct Subject {
  std::string name;
  std::optional<int> probe;
  fs::path golden;
  std::string file_name;
};

std::vector<Subject> subjects_of(const Scene& scene, const fs::path& file, const std::string& file_name) {
  std::vector<std::string> names;
  names.reserve(scene.probes.size());
  for (const Probe& probe : scene.probes) names.push_back(probe.name);
  names = distinct_file_names(names);
  std::vector<Subject> subjects{{file.string(), {}, golden_path(file), file_name}};
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!scene.probes[i].golden) continue;
    subjects.push_back({fmt::format("{}, probe {}", file.string(), scene.probes[i].name), static_cast<int>(i),
                        golden_path(file, names[i]), file_name + '.' + names[i]});
  }
  return subjects;
}

class GoldenCheck {
 public:
  GoldenCheck(const TestOptions& options, Job& job) : options_(options), job_(job), files_(job.ledger()) {}

  std::vector<GoldenResult> run(const fs::path& file, const std::string& file_name) {
    const Scene scene = job_.load_scene(file);
    const std::vector<Subject> subjects = subjects_of(scene, file, file_name);
    std::vector<GoldenResult> results;
    for (const Subject& subject : subjects) {
      results.push_back(judge(render(scene, subject), subject));
      keep(results.back(), subject);
      results.back().seconds = lap();
    }
    files_.commit();
    return results;
  }

  /// The seconds since the last call, or since the start.
  double lap() {
    const Clock::time_point began = std::exchange(lap_began_, Clock::now());
    return std::chrono::duration<double>(lap_began_ - began).count();
  }

 private:
  Picture render(const Scene& scene, const Subject& subject) {
    job_.stats().enter(Stage::build);
    const std::vector<Shot> shots = shots_of(scene, subject.probe);
    if (subject.probe) {
      const glm::ivec2 size = picture_size(Layout::strip, shots.front().view.size.x);
      limits::kPictureSide.enforce(size.x, {subject.name});
    }
    const Renderer renderer(scene, shots);
    job_.stats().count(renderer.counts());
    job_.stats().enter(Stage::render);
    ProgressBar bar(subject.name, options_.common.quiet);
    for (const Shot& shot : shots) job_.stats().count_picture(shot.view.size);
    if (!subject.probe) return renderer.render(shots.front(), bar.part(0, 1)).picture;
    return packed(render_cube(renderer, shots, bar.part(0, 1)).cubemap, Layout::strip);
  }

  GoldenResult judge(const Picture& actual, const Subject& subject) {
    GoldenResult result{subject.name, Verdict::failed};
    const std::optional<Picture> expected = read_golden(subject.golden, result);
    job_.stats().enter(Stage::render);
    if (expected) {
      const Comparison comparison = compare(*expected, actual, options_.thresholds);
      if (comparison.passes()) result.verdict = Verdict::passed;
      result.message = text_of(comparison, *expected, actual);
    }
    const bool passed = result.verdict == Verdict::passed;
    if (!passed && options_.update) result.verdict = Verdict::updated;

    job_.stats().enter(Stage::write);
    if (!passed || options_.report) result.actual = encode_picture(actual, PictureFormat::png);
    if (!passed && expected && (options_.report || options_.out)) {
      result.expected = encode_as(*expected, PictureFormat::png);
      result.heat_map = encode_picture(heat_map(*expected, actual, options_.thresholds), PictureFormat::png);
    }
    return result;
  }

  /// Where there is none to be had, the result says why.
  std::optional<Picture> read_golden(const fs::path& golden, GoldenResult& result) {
    job_.stats().enter(Stage::load);
    if (!fs::exists(golden)) {
      result.message = describe({golden.string()}, options_.update ? "it is new" : "it is missing; --update writes it");
      return {};
    }
    try {
      LoadLog log;
      return read_picture(golden, log);
    } catch (const Error& error) {
      result.verdict = Verdict::error;
      result.message = error.what();
      return {};
    }
  }

  void keep(GoldenResult& result, const Subject& subject) {
    if (result.verdict == Verdict::updated) {
      // A pipe would wait for a reader for ever.
      if (fs::is_other(subject.golden)) throw Error(result.message);
      files_.write(subject.golden, result.actual);
    } else {
      job_.ledger().note_input(subject.golden);
    }
    for (const auto& [bytes, ending] :
         {std::pair(&result.expected, ".expected.png"), std::pair(&result.actual, ".actual.png"),
          std::pair(&result.heat_map, ".heat.png")}) {
      if (options_.out && result.verdict <= Verdict::failed && !bytes->empty()) {
        files_.write(*options_.out / (subject.file_name + ending), *bytes);
      }
      if (!options_.report) *bytes = Bytes();
    }
  }

  const TestOptions& options_;
  Job& job_;
  OutputFiles files_;
  Clock::time_point lap_began_ = Clock::now();
};

}  // namespace

std::vector<GoldenResult> check_goldens(const fs::path& scene, const std::string& file_name, const TestOptions& options,
                                        Job& job) {
  GoldenCheck check(options, job);
  try {
    std::error_code failure;
    if (fs::is_directory(scene, failure)) throw Error({scene.string()}, "cannot list this folder");
    return check.run(scene, file_name);
  } catch (const std::exception& error) {
    return {{scene.string(), Verdict::error, message_of(error), check.lap()}};
  }
}

}  // namespace specula
