// The flags that several commands have, and ways to keep a flag's value. All of them refer to the places they fill.
#pragma once

#include <array>
#include <optional>

#include "cli/argument_values.h"
#include "cli/command.h"
#include "cli/job.h"
#include "image/compare.h"

namespace specula {

/// --set, --allow, --threads, --strict, --quiet and --stats.
void add_common_arguments(Command& command, CommonOptions& options);
/// --samples and --effects.
void add_quality_arguments(Command& command, CommonOptions& options);
/// --tolerance and --max-pixels.
void add_threshold_arguments(Command& command, Thresholds& thresholds);

template <class Place, class Reader>
auto store(Place& place, Reader read) {
  return [&place, read](const std::string& text) { place = read(text); };
}

inline auto append_to(std::vector<std::filesystem::path>& paths) {
  return [&paths](const std::string& text) { paths.push_back(read_path(text)); };
}

inline auto turn_on(bool& place) {
  return [&place](const std::string& /*text*/) { place = true; };
}

/// A flag whose value is one of an enumeration's names, which its help goes on to list.
template <class Enum, std::size_t Count>
Argument choice(const char* flag, const char* value, std::string help, std::optional<Enum>& place,
                const std::array<std::string_view, Count>& names) {
  for (std::size_t i = 0; i < Count; ++i) (help += i == 0 ? ": " : i + 1 < Count ? ", " : " or ") += names[i];
  return {flag, value, help,
          store(place, [names](std::string_view text) { return static_cast<Enum>(read_choice(text, names)); })};
}

}  // namespace specula
