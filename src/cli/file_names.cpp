#include "cli/file_names.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "base/input_file.h"

namespace specula {
namespace {

constexpr std::size_t kLongestName = 200;

bool is_unsafe(unsigned char letter) {
  return std::iscntrl(letter) != 0 || std::string_view(R"(/\:*?"<>|)").find(letter) != std::string_view::npos;
}

bool continues_a_character(unsigned char byte) { return (byte & 0xC0U) == 0x80U; }

std::string safe_name(const std::string& name) {
  std::size_t length = std::min(name.size(), kLongestName);
  while (length > 0 && continues_a_character(name[length])) --length;
  std::string safe = name.substr(0, length);
  std::ranges::replace_if(safe, is_unsafe, '_');
  if (safe.starts_with('.')) safe.front() = '_';
  return safe.empty() ? "_" : safe;
}

}  // namespace

std::vector<std::string> distinct_file_names(std::span<const std::string> names) {
  std::vector<std::string> results(names.size());
  std::set<std::string> taken;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (safe_name(names[i]) == names[i] && taken.insert(lower_case(names[i])).second) results[i] = names[i];
  }
  std::map<std::string, int> tries;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string safe = safe_name(names[i]);
    while (results[i].empty()) {
      const int number = ++tries[lower_case(safe)];
      const std::string candidate = number == 1 ? safe : safe + '-' + std::to_string(number);
      if (taken.insert(lower_case(candidate)).second) results[i] = candidate;
    }
  }
  return results;
}

std::vector<std::string> distinct_stems(std::span<const std::filesystem::path> files) {
  std::vector<std::string> stems;
  for (const std::filesystem::path& file : files) stems.push_back(file.stem());
  return distinct_file_names(stems);
}

}  // namespace specula
