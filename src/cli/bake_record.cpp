#include "cli/bake_record.h"

#include <algorithm>

#include "base/input_file.h"
#include "cli/json.h"

namespace specula {
namespace {

constexpr Limit kRecordBytes{"bytes in a probe.json", 1U << 20U};
constexpr std::array<std::string_view, 4> kPanoramaCentres{"+x", "+z", "-x", "-z"};

Json place_of(const BakeSite& site, const glm::dvec3& signs) {
  Json place{{"position", json_of(site.position * signs)}, {"box", nullptr}};
  if (site.box) {
    const glm::dvec3 one = site.box->low * signs, other = site.box->high * signs;
    place["box"] = {json_of(glm::min(one, other)), json_of(glm::max(one, other))};
  }
  return place;
}

}  // namespace

std::string record_text(const BakeSite& site, const BakeSettings& settings, const std::optional<Harmonics>& harmonics) {
  Json record = place_of(site, glm::dvec3(1));
  if (site.name) record["name"] = *site.name;
  record["engine"] = place_of(site, settings.engine_signs());
  if (settings.engine) record["engine"]["name"] = kEngineNames[static_cast<int>(*settings.engine)];
  record["axes"] = kAxesNames[static_cast<int>(settings.axes)];
  record["size"] = site.size;
  record["color_space"] = settings.format == BakeFormat::png ? "srgb" : "linear";
  record["format"] = kBakeFormatNames[static_cast<int>(settings.format)];
  record["layout"] = kLayoutNames[static_cast<int>(settings.layout)];
  if (settings.layout == Layout::equirect) record["centre"] = kPanoramaCentres[settings.panorama_turn];
  record["files"] = settings.file_names(site.size);
  if (harmonics) {
    record["roughness"] = settings.roughness(site.size);
    for (const glm::vec3& coefficient : *harmonics) record["sh"].push_back(json_of(coefficient));
  }
  return file_text(record);
}

std::optional<EarlierBake> earlier_bake_in(const std::filesystem::path& folder) {
  try {
    // It is no input of the run's: the run may replace it.
    LoadLog unrecorded;
    const Json record = Json::parse(InputFile(folder / kRecordName, kRecordBytes, unrecorded).read_all());
    const auto* axes = std::ranges::find(kAxesNames, record.at("axes").get<std::string>());
    auto files = record.at("files").get<std::vector<std::string>>();
    if (axes == kAxesNames.end() || !std::ranges::all_of(files, is_bake_file_name)) return {};
    files.emplace_back(kRecordName);
    return EarlierBake{files, static_cast<Axes>(axes - kAxesNames.begin())};
  } catch (const Json::exception&) {
    return {};
  } catch (const Error&) {
    return {};
  }
}

}  // namespace specula
