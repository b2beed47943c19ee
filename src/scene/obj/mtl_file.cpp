// tinyobjloader reads `abc` as 0, `Kd 0.5` as red and `-s 2 a.png` as a scale with no picture, and skips `map_kd`.
// So each statement is checked here, where its line is known, and written out in full.
#include "scene/obj/mtl_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "base/input_file.h"
#include "scene/obj/text.h"

namespace specula::obj {
namespace {

enum class Takes { number, color, map };

struct Keyword {
  std::string_view lower, usual;
  Takes takes;
};

constexpr std::array<Keyword, 23> kKeywords{{
    {"kd", "Kd", Takes::color},        {"ks", "Ks", Takes::color},       {"ke", "Ke", Takes::color},
    {"tf", "Tf", Takes::color},        {"kt", "Tf", Takes::color},       {"ns", "Ns", Takes::number},
    {"ni", "Ni", Takes::number},       {"d", "d", Takes::number},        {"tr", "Tr", Takes::number},
    {"illum", "illum", Takes::number}, {"pr", "Pr", Takes::number},      {"pm", "Pm", Takes::number},
    {"pc", "Pc", Takes::number},       {"pcr", "Pcr", Takes::number},    {"map_kd", "map_Kd", Takes::map},
    {"map_ks", "map_Ks", Takes::map},  {"map_ke", "map_Ke", Takes::map}, {"map_d", "map_d", Takes::map},
    {"map_pr", "map_Pr", Takes::map},  {"map_pm", "map_Pm", Takes::map}, {"bump", "bump", Takes::map},
    {"map_bump", "bump", Takes::map},  {"norm", "norm", Takes::map},
}};

/// Statements that files often have, and that a picture does well without.
constexpr std::array<std::string_view, 17> kHarmless{"",     "ka",       "km",      "map_ka",    "map_ns",   "map_ps",
                                                     "ps",   "aniso",    "anisor",  "disp",      "map_disp", "decal",
                                                     "refl", "map_refl", "map_aat", "sharpness", "map_tr"};

/// An option of a map. It takes one word, or else up to `numbers` numbers, the missing ones being `rest`.
struct MapOption {
  std::string_view name;
  std::size_t numbers = 0;
  double rest = 0;
};

constexpr std::array<MapOption, 14> kMapOptions{{{"-s", 3, 1},
                                                 {"-o", 3, 0},
                                                 {"-t", 3, 0},
                                                 {"-mm", 2, 1},
                                                 {"-bm", 1},
                                                 {"-boost", 1},
                                                 {"-texres", 1},
                                                 {"-clamp"},
                                                 {"-imfchan"},
                                                 {"-blendu"},
                                                 {"-blendv"},
                                                 {"-type"},
                                                 {"-colorspace"},
                                                 {"-cc"}}};

/// Takes up to `most` numbers from the start of `text`, which a line end must follow.
std::vector<double> take_numbers(std::string_view& text, std::size_t most) {
  std::vector<double> numbers;
  for (std::string_view rest = text; numbers.size() < most; text = rest) {
    const std::string_view word = take_word(rest);
    double number = 0;
    if (word.empty() || read_number(word.begin(), word.end(), number) == nullptr) break;
    numbers.push_back(number);
  }
  return numbers;
}

std::string spelt(const std::vector<double>& numbers) {
  std::string text;
  for (const double number : numbers) text += fmt::format(" {:.9f}", number);
  return text;
}

std::string plain_numbers(const Keyword& keyword, std::string_view text, const Location& where) {
  const std::size_t wanted = keyword.takes == Takes::color ? 3 : 1;
  std::vector<double> numbers = take_numbers(text, 4);
  if (const std::string_view word = take_word(text); !word.empty() && numbers.size() < 4) {
    throw Error(where, not_a_number(word));
  }
  if (numbers.empty() || (numbers.size() == 2 && wanted == 3)) {
    throw Error(where, fmt::format("{} takes {}", keyword.usual, wanted == 3 ? "one number or three" : "a number"));
  }
  numbers.resize(wanted, double{numbers.front()});
  for (double& number : numbers) number = std::clamp(number, 0.0, 1e6);
  return spelt(numbers);
}

/// Options may stand before the file's name or after it, and the name may have spaces.
std::string plain_map(std::string_view text, const Location& where) {
  std::string options;
  std::string_view name;
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    const auto* option = std::ranges::find(kMapOptions, lower_case(word), &MapOption::name);
    if (option == kMapOptions.end()) {
      name = {name.empty() ? word.begin() : name.begin(), word.end()};
    } else if (option->numbers > 0) {
      std::vector<double> numbers = take_numbers(text, option->numbers);
      if (numbers.empty()) throw Error(where, not_a_number(take_word(text)));
      numbers.resize(option->numbers, option->rest);
      if (option->name != "-texres") options += fmt::format(" {}{}", option->name, spelt(numbers));
    } else if (const std::string value = lower_case(take_word(text));
               !value.empty() && (option->name == "-clamp" || option->name == "-imfchan")) {
      options += fmt::format(" {} {}", option->name, value);
    }
  }
  return unquoted(name).empty() ? "" : fmt::format("{} {}", options, unquoted(name));
}

void add_statement(const std::string& word, std::string_view text, const Location& where, MtlMaterial& material,
                   LoadLog& log) {
  const auto* keyword = std::ranges::find(kKeywords, word, &Keyword::lower);
  std::string_view rest = text;
  const std::string form = lower_case(take_word(rest));
  const bool other_form = form == "spectral" || form == "xyz" || form == "-halo";
  if (keyword == kKeywords.end() || (other_form && keyword->takes != Takes::map)) {
    log.warn(where, "Specula does not read this statement, and skips it");
    return;
  }
  const std::string values =
      keyword->takes == Takes::map ? plain_map(text, where) : plain_numbers(*keyword, text, where);
  if (values.empty()) return;
  material.statements += fmt::format("{}{}\n", keyword->usual, values);
  material.given[keyword->usual] = where;
}

}  // namespace

tinyobj::material_t MtlMaterial::values() const {
  std::istringstream text("newmtl material\n" + statements);
  std::map<std::string, int> names;
  std::vector<tinyobj::material_t> materials;
  std::string ignored;
  tinyobj::LoadMtl(&names, &materials, &text, &ignored, &ignored);
  return materials.front();
}

std::vector<MtlMaterial> read_mtl(const std::filesystem::path& file, LoadLog& log) {
  const std::string raw(as_text(InputFile(file, limits::kSceneBytes, log).read_all()));
  require_text(raw, file.string(), "MTL");
  std::string text = raw;
  tidy(text);
  text += '\n';
  const char line_end = line_end_of(raw);

  std::vector<MtlMaterial> materials;
  Location where{file.string()};
  for (std::size_t start = 0, end = 0, next_line = 1; start < raw.size(); start = end + 1) {
    end = text.find('\n', start);
    where.text = raw.substr(start, end - start);
    where.line = std::exchange(next_line, next_line + 1 + std::ranges::count(where.text, line_end));
    std::string_view line = std::string_view(text).substr(start, end - start);
    const std::string word = lower_case(take_word(line));
    if (std::ranges::find(kHarmless, word) != kHarmless.end()) continue;
    if (word == "newmtl") {
      materials.push_back({std::string(unquoted(line)), file.parent_path()});
    } else if (materials.empty()) {
      throw Error(where, "it is not an MTL file: this line comes before any 'newmtl'");
    } else {
      add_statement(word, line, where, materials.back(), log);
    }
  }
  return materials;
}

}  // namespace specula::obj
