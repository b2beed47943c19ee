#include <fmt/core.h>

#include <set>
#include <unordered_map>

#include "base/side_by_side.h"
#include "scene/material_maps.h"
#include "scene/model_file.h"
#include "scene/obj/geometry.h"
#include "scene/obj/mtl_mapping.h"

namespace specula {
namespace obj {
namespace {

/// The materials of all the MTL files that an OBJ file names. Of two with one name, the first counts.
class Library {
 public:
  Library(const ChunkedFile& file, const References& references, LoadLog& log)
      : file_(file), references_(references), log_(log) {}

  /// The statement names one file, which may have spaces in its name, or several.
  void add(const Mention& statement) {
    if (statement.name.empty() || !statements_.insert(statement.name).second) return;
    if (add_file(statement.name, statement)) return;
    std::string_view rest = statement.name;
    const char* start = nullptr;
    for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
      if (start == nullptr) start = word.begin();
      if (!trimmed(rest).empty() && extension_of(unquoted(word)) != ".mtl" && !word.ends_with('"')) continue;
      const std::string_view name = unquoted({std::exchange(start, nullptr), word.end()});
      if (add_file(name, statement) || !std::exchange(complete_, false)) continue;
      log_.warn(place_of(statement), fmt::format("cannot find '{}'; its materials are grey", name));
    }
  }

  const MtlMaterial* find(const std::string& name) const {
    const auto found = materials_.find(name);
    return found == materials_.end() ? nullptr : &found->second;
  }

  /// Warns of the first material that no file has, unless a missing file explains it.
  void report_missing(const std::vector<Mention>& used) const {
    const auto missing = [&](const Mention& use) { return !use.name.empty() && find(use.name) == nullptr; };
    const auto first = std::ranges::find_if(used, missing);
    if (!complete_ || first == used.end()) return;
    const auto others = std::ranges::count_if(used, missing) - 1;
    log_.warn(place_of(*first),
              fmt::format("no MTL file has the material '{}'{}, so it is grey{}", first->name,
                          others > 0 ? fmt::format(" (nor {} more)", others) : "", suggestion(first->name, names_)));
  }

 private:
  Location place_of(const Mention& mention) const { return file_.locate(mention.chunk, mention.offset); }

  bool add_file(std::string_view name, const Mention& statement) {
    std::optional<std::filesystem::path> path;
    try {
      path = references_.find(name, {});
    } catch (const Error& refusal) {
      // Finding the line means reading the file again, so it is left until it is needed.
      throw Error(place_of(statement), refusal.what());
    }
    if (!path || !files_.insert(std::filesystem::weakly_canonical(*path)).second) return path.has_value();
    for (MtlMaterial& material : read_mtl(*path, log_)) {
      names_.push_back(material.name);
      materials_.try_emplace(names_.back(), std::move(material));
    }
    return true;
  }

  const ChunkedFile& file_;
  const References& references_;
  LoadLog& log_;
  std::set<std::string_view> statements_;
  std::set<std::filesystem::path> files_;
  std::unordered_map<std::string, MtlMaterial> materials_;
  std::vector<std::string> names_;
  bool complete_ = true;
};

void read_materials(const ChunkedFile& file, const Survey& survey, const ModelOptions& options, LoadLog& log,
                    ModelFile& result) {
  const References references(file.name(), options, log);
  Library library(file, references, log);
  for (const Mention& statement : survey.libraries) library.add(statement);
  library.report_missing(survey.materials);

  std::vector<MappedMaterial> mapped(survey.materials.size());
  side_by_side(mapped.size(), [&](std::size_t slot) {
    const MtlMaterial* source = library.find(survey.materials[slot].name);
    mapped[slot] = source == nullptr ? MappedMaterial{result.materials[slot]}
                                     : map_material(*source, references, *options.pictures, log);
  });
  for (std::size_t slot = 0; slot < mapped.size(); ++slot) {
    result.materials[slot] = std::move(mapped[slot].material);
    renumber_textures(result.materials[slot], [&](int texture) {
      result.textures.push_back(mapped[slot].textures[texture]);
      return static_cast<int>(result.textures.size()) - 1;
    });
  }
}

}  // namespace
}  // namespace obj

ModelFile read_obj(const std::filesystem::path& file, const ModelOptions& options, LoadLog& log) {
  obj::ChunkedFile chunks(file, log);
  const obj::Survey survey = obj::survey_of(chunks, log);
  ModelFile result{.model = {.nodes = {Node{}}}};
  for (const obj::Mention& material : survey.materials) {
    result.model.slots.push_back(material.name.empty() ? "default" : material.name);
    result.materials.push_back(plain_material(result.model.slots.back()));
  }
  side_by_side(options.needs_materials ? 2 : 1, [&](std::size_t job) {
    if (job == 0) result.model.meshes.push_back(obj::read_geometry(chunks, survey, log));
    if (job == 1) obj::read_materials(chunks, survey, options, log, result);
  });
  return result;
}

}  // namespace specula
