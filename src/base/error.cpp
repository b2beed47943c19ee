#include "base/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <vector>

namespace specula {
namespace {

constexpr std::size_t kShownWidth = 160;
constexpr std::size_t kShownChoices = 24;

/// Edits that turn one word into the other, ignoring case. Swapping two neighbours is one edit.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  const auto same = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
  const std::size_t stride = to.size() + 1;
  std::vector<std::size_t> cost((from.size() + 1) * stride);
  for (std::size_t i = 0; i <= from.size(); ++i) {
    for (std::size_t j = 0; j <= to.size(); ++j) {
      const std::size_t at = i * stride + j;
      cost[at] = std::max(i, j);
      if (i == 0 || j == 0) continue;
      const std::size_t change = same(from[i - 1], to[j - 1]) ? 0 : 1;
      cost[at] = std::min({cost[at - 1] + 1, cost[at - stride] + 1, cost[at - stride - 1] + change});
      if (i > 1 && j > 1 && same(from[i - 1], to[j - 2]) && same(from[i - 2], to[j - 1])) {
        cost[at] = std::min(cost[at], cost[at - 2 * stride - 2] + 1);
      }
    }
  }
  return cost.back();
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown(text);
  std::ranges::replace(shown, '\t', ' ');
  std::ranges::replace_if(
      shown, [](unsigned char letter) { return std::iscntrl(letter) != 0; }, '?');
  return shown;
}

std::string describe(const Location& where, std::string_view cause) {
  std::string message = printable(where.file);
  if (where.line > 0) message += fmt::format(":{}", where.line);
  if (where.line > 0 && where.column > 0) message += fmt::format(":{}", where.column);
  message += (message.empty() ? "" : ": ") + printable(cause);

  const std::string_view line = std::string_view(where.text).substr(0, where.text.find_first_of("\r\n"));
  if (line.empty()) return message;
  const std::size_t caret = std::min(std::max<std::size_t>(where.column, 1) - 1, line.size());
  const std::size_t first = caret < kShownWidth ? 0 : caret - kShownWidth / 2;
  message += "\n  " + printable(line.substr(first, kShownWidth));
  if (where.column > 0) message += "\n  " + std::string(caret - first, ' ') + '^';
  return message;
}

std::string suggestion(std::string_view word, std::span<const std::string> choices) {
  if (choices.empty()) return "";
  const auto distance = [&](std::string_view choice) {
    return edit_distance(word.substr(0, kShownWidth), choice.substr(0, kShownWidth));
  };
  const std::string& nearest = *std::ranges::min_element(choices, {}, distance);
  if (distance(nearest) <= std::max<std::size_t>(2, word.size() / 2)) {
    return fmt::format("; did you mean '{}'?", nearest);
  }
  return fmt::format("; the choices are {}{}", fmt::join(choices.first(std::min(choices.size(), kShownChoices)), ", "),
                     choices.size() > kShownChoices ? ", ..." : "");
}

}  // namespace specula
