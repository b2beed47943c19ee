#include "cli/golden/scene_search.h"

#include <algorithm>
#include <set>

#include "base/input_file.h"

namespace specula {
namespace {

namespace fs = std::filesystem;

/// A file's name, and the start of a line that its tool puts there and that no scene has.
constexpr std::pair<std::string_view, std::string_view> kOtherToolsFiles[]{
    {"Cargo.toml", "[package]"},  {"Cargo.toml", "[workspace"},         {"pyproject.toml", "[project]"},
    {"pyproject.toml", "[tool."}, {"pyproject.toml", "[build-system]"}, {"rust-toolchain.toml", "[toolchain]"},
};

bool is_another_tools(const fs::path& file) {
  return std::ranges::any_of(kOtherToolsFiles, [&](const auto& known) {
    std::error_code ignored;
    if (file.filename() != known.first || fs::exists(golden_path(file), ignored)) return false;
    try {
      LoadLog log;
      const std::string text = '\n' + std::string(as_text(InputFile(file, limits::kSceneBytes, log).read_all()));
      return text.find('\n' + std::string(known.second)) != std::string::npos;
    } catch (const Error&) {
      return false;  // Loading it will say what is wrong.
    }
  });
}

class SceneSearch {
 public:
  explicit SceneSearch(const Job& job) : job_(job) {}

  void add(const fs::path& path) {
    std::error_code failure;
    // A link to a scene has a golden of its own, but a link to a folder leads to the same ones.
    const fs::path identity = fs::is_directory(path, failure)
                                  ? fs::canonical(path, failure)
                                  : fs::canonical(path.parent_path() / ".", failure) / path.filename();
    if (!failure && !seen_.insert(identity).second) return;
    const fs::directory_iterator listing(path, failure);
    if (failure) {
      scenes_.push_back(path);
      return;
    }
    for (const fs::path& entry : std::set<fs::path>(begin(listing), end(listing))) consider(entry);
  }

  const std::vector<fs::path>& scenes() const { return scenes_; }

 private:
  void consider(const fs::path& entry) {
    std::error_code ignored;
    if (entry.filename().string().starts_with('.')) return;
    if (is_another_tools(entry)) {
      job_.note(entry.string() + ": skipped, as it is another tool's file");
    } else if (extension_of(entry) == ".toml" || fs::is_directory(entry, ignored)) {
      add(entry);
    }
  }

  const Job& job_;
  std::set<fs::path> seen_;
  std::vector<fs::path> scenes_;
};

}  // namespace

fs::path golden_path(const fs::path& scene, const std::string& probe) {
  return fs::path(scene).replace_extension((probe.empty() ? "" : '.' + probe) + ".golden.png");
}

std::vector<fs::path> find_scenes(std::span<const fs::path> paths, const Job& job) {
  SceneSearch search(job);
  for (const fs::path& path : paths) search.add(path);
  return search.scenes();
}

}  // namespace specula
