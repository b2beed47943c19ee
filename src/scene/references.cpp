#include "scene/references.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "base/input_file.h"

namespace specula {
namespace {

namespace fs = std::filesystem;

/// How many of the last parts of another machine's path are tried beside the model.
constexpr std::size_t kNearbyParts = 4;

bool is_there(const fs::path& path) {
  std::error_code failed;
  return fs::exists(path, failed);
}

fs::path with_slashes(std::string_view name) {
  std::string text(name);
  std::ranges::replace(text, '\\', '/');
  return text;
}

/// The entry of `folder` that differs from `name` at most in case; of several, the first by name.
std::optional<fs::path> entry_like(const fs::path& folder, const fs::path& name) {
  if (is_there(folder / name)) return folder / name;
  const std::string wanted = lower_case(name.string());
  std::optional<fs::path> found;
  std::error_code failed;
  for (fs::directory_iterator entry(folder / ".", failed), end; !failed && entry != end; entry.increment(failed)) {
    if (lower_case(entry->path().filename().string()) != wanted) continue;
    const fs::path path = folder / entry->path().filename();
    if (is_there(path) && (!found || path < *found)) found = path;
  }
  return found;
}

/// Where the path leads once links are followed, as far as it exists.
fs::path real_path(const fs::path& path) {
  std::error_code failed;
  const fs::path whole = fs::absolute(path.empty() ? "." : path, failed);
  const fs::path real = fs::weakly_canonical(whole, failed);
  return failed ? whole.lexically_normal() : real;
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  const fs::path way = path.lexically_relative(folder);
  return !way.empty() && *way.begin() != "..";
}

/// The file that the last parts of `path` name in `folder`, trying the most parts first.
std::optional<fs::path> find_nearby(const fs::path& folder, const fs::path& path) {
  std::vector<fs::path> tails;
  for (auto part = path.end(); part != path.begin() && tails.size() < kNearbyParts;) {
    --part;
    if (*part == ".." || part->is_absolute()) break;
    tails.insert(tails.begin(), tails.empty() ? *part : *part / tails.front());
  }
  for (const fs::path& tail : tails) {
    if (auto found = find_file(folder, tail.string())) return found;
  }
  return std::nullopt;
}

}  // namespace

std::optional<fs::path> find_file(const fs::path& folder, std::string_view name) {
  if (name.empty() || name.find('\0') != std::string_view::npos) return std::nullopt;
  if (is_there(folder / name)) return folder / name;
  std::optional<fs::path> found = folder;
  for (const fs::path& part : with_slashes(name)) {
    found = entry_like(*found, part);
    if (!found) break;
  }
  return found;
}

References::References(const fs::path& model, const ModelOptions& options, LoadLog& log)
    : folder_(model.parent_path()), roots_{real_path(folder_).parent_path()}, log_(log) {
  for (const fs::path& allowed : options.allowed_folders) roots_.push_back(real_path(allowed));
}

bool References::may_read(const fs::path& file) const {
  const fs::path real = real_path(file);
  return std::ranges::any_of(roots_, [&](const fs::path& root) { return is_inside(real, root); });
}

std::optional<fs::path> References::find(std::string_view reference, const fs::path& folder,
                                         const Location& where) const {
  const fs::path path = with_slashes(reference);
  std::optional<fs::path> found = find_file(folder, reference);
  if (!found || !may_read(*found)) {
    const bool absolute = path.is_absolute() || reference.find(':') != std::string_view::npos;
    const bool from_elsewhere = absolute || !may_read(folder / path);
    if (auto nearby = from_elsewhere ? find_nearby(folder, path) : std::nullopt) found = nearby;
    if (!found) {
      log_.note_file(folder / (from_elsewhere ? path.filename() : path));
      return std::nullopt;
    }
  }
  if (!may_read(*found)) {
    throw Error(where, fmt::format("'{}' leads outside the model's folder and its parent; if you trust the model, "
                                   "pass --allow {}",
                                   reference, real_path(*found).parent_path().string()));
  }
  log_.note_file(*found);
  return found;
}

}  // namespace specula
