// A scene is read in three stages: its tables, which are checked without opening another file; the files that they
// name, side by side; and the links that need those files.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "scene/model_file.h"
#include "scene/toml/names.h"
#include "scene/toml/table.h"

namespace specula::scene_file {

/// The scene's tables of each kind.
struct Sections {
  const Value *image = nullptr, *sky = nullptr;
  std::span<const Value> cameras, lights, textures, materials, objects, probes;
};

enum class NormalsMode { file, flat, smooth };

/// A model file that some objects use.
struct ModelRequest {
  std::filesystem::path file;
  bool needs_materials = false;
  /// For each NormalsMode that is used, the index of its Model in the scene.
  std::array<std::optional<int>, 3> models;
  ModelFile content;  ///< Once it is read; less its model, which the scene has.
};

/// What is left to do for an object once its model is read.
struct ObjectDraft {
  std::optional<int> request;
  std::optional<int> material;
  std::optional<double> fit;
  const Value *materials = nullptr, *hide = nullptr;
};

struct Draft {
  Sections sections;
  LoadLog& log;
  Scene scene;
  Names cameras{"camera", sections.cameras}, textures{"texture", sections.textures},
      materials{"material", sections.materials}, probes{"probe", sections.probes};

  std::vector<ObjectDraft> objects;
  std::vector<ModelRequest> models;
  std::vector<std::pair<int, std::filesystem::path>> pictures;  ///< A texture, and its file.
  std::unordered_map<std::string, int> unnamed_textures;        ///< Those that materials name by path.
  std::function<Surroundings()> read_surroundings;              ///< If the sky has files.

  const Value* chosen_camera = nullptr;
  std::vector<std::pair<int, const Value*>> camera_textures;  ///< A texture, and its camera's name if it gives one.
  std::vector<int> unaimed_cameras;                           ///< They look at the scene's centre.
  std::vector<int> maybe_cut_out;                             ///< Materials that their texture's alpha may cut out.
  std::vector<std::pair<int, const Value*>> probe_hides;
};

/// The file or folder that a value names, which must be there.
std::filesystem::path existing_path(const Value& value, LoadLog& log);

// The first stage.
void read_image(Draft& draft);
void read_sky(Draft& draft);
void read_lights(Draft& draft);
void read_cameras(Draft& draft);
void read_probes(Draft& draft);
void read_textures(Draft& draft);
void read_materials(Draft& draft);
void read_objects(Draft& draft);
/// The index of the texture that a value names, or of a new one for the picture that it names.
int texture_named(const Value& value, Draft& draft);

// The second.
void read_files(Draft& draft, ModelOptions options);

// The third.
/// The slots with this name, of which there must be one at least.
std::vector<int> slots_named(const std::string& name, const Place& place, const std::vector<std::string>& slots);
void link_cut_outs(Draft& draft);
void link_objects(Draft& draft);
void link_probes(Draft& draft);
/// `choice` takes the place of `image.camera`.
void link_cameras(Draft& draft, const std::optional<std::string>& choice);

}  // namespace specula::scene_file
