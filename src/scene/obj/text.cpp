#include "scene/obj/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/input_file.h"

namespace specula::obj {
namespace {

constexpr auto kNowhere = std::string_view::npos;

/// A statement that ends in a name, which may hold a '#', as 3ds Max's "Material #25" does.
bool takes_a_name(std::string_view line) {
  constexpr std::array<std::string_view, 6> kStarts{"usemtl", "newmtl", "mtllib", "map_", "bump", "norm"};
  const std::string keyword = lower_case(take_word(line));
  return std::ranges::any_of(kStarts, [&](std::string_view start) { return keyword.starts_with(start); });
}

/// A file that was pieced together may have lone CRs among its LFs.
void end_lines_with_lf(std::span<char> text) {
  const std::string_view view(text.data(), text.size());
  if (line_end_of(view) == '\r') std::ranges::replace(text, '\r', '\n');
  for (std::size_t mark = view.find('\r'); mark < view.size() - 1; mark = view.find('\r', mark + 1)) {
    if (view[mark + 1] != '\n' && view[mark + 1] != '\r') text[mark] = '\n';
  }
}

void blank_comments(std::span<char> text) {
  const std::string_view view(text.data(), text.size());
  for (std::size_t mark = view.find('#'); mark != kNowhere;) {
    const std::size_t start = view.rfind('\n', mark) + 1, end = std::min(view.find('\n', mark), view.size());
    if (takes_a_name(view.substr(start, mark - start))) {
      const auto stands_alone = [&](std::size_t at) {
        return view[at] == '#' && ends_word(view[at - 1]) && (at + 1 == end || ends_word(view[at + 1]));
      };
      while (mark < end && !stands_alone(mark)) ++mark;
    }
    std::fill(text.data() + mark, text.data() + end, ' ');
    mark = view.find('#', end);
  }
}

void join_lines(std::span<char> text) {
  const std::string_view view(text.data(), text.size());
  for (std::size_t mark = view.find('\\'); mark != kNowhere; mark = view.find('\\', mark + 1)) {
    const std::size_t end = view.find_first_not_of(" \t\r", mark + 1);
    if (end != kNowhere && view[end] == '\n') text[mark] = text[end] = ' ';
  }
}

}  // namespace

char line_end_of(std::string_view text) { return text.find('\n') == kNowhere ? '\r' : '\n'; }

const char* read_number(const char* at, const char* end, double& number) {
  const auto [stop, failure] = std::from_chars(at + (*at == '+' ? 1 : 0), end, number);
  return failure == std::errc() && ends_word(*stop) && std::abs(number) <= kLargestNumber ? stop : nullptr;
}

std::string not_a_number(std::string_view word) {
  word = word.substr(0, 40);
  double number = 0;
  const bool whole = std::from_chars(word.begin(), word.end(), number).ptr == word.end();
  if (whole && std::isfinite(number) && std::abs(number) > kLargestNumber) {
    return fmt::format("{} is too large: numbers go up to {:g}", word, kLargestNumber);
  }
  return fmt::format("'{}' is not a number{}", word,
                     word.find(',') == kNowhere ? "" : "; write decimals with a point, and part numbers with spaces");
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && ends_word(text.front())) text.remove_prefix(1);
  while (!text.empty() && ends_word(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view unquoted(std::string_view text) {
  text = trimmed(text);
  const bool quoted = text.starts_with('"') && text.find('"', 1) == text.size() - 1;
  return quoted ? text.substr(1, text.size() - 2) : text;
}

std::string_view take_word(std::string_view& text) {
  const char* start = std::ranges::find_if_not(text, ends_word);
  const char* end = std::find_if(start, text.end(), ends_word);
  text = {end, text.end()};
  return {start, end};
}

void require_text(std::string_view start, const std::string& file, std::string_view format) {
  if (trimmed(start.substr(0, 512)).find('\0') == kNowhere) return;
  throw Error({file},
              fmt::format("it is not an {} file: it is binary, or UTF-16 text that needs saving as UTF-8", format));
}

void tidy(std::span<char> text) {
  const std::string_view view(text.data(), text.size());
  if (view.starts_with("\xEF\xBB\xBF")) std::fill_n(text.begin(), 3, ' ');
  end_lines_with_lf(text);
  blank_comments(text);
  join_lines(text);
}

Location locate(const std::string& file, std::string_view text, std::size_t first_line, std::size_t offset) {
  const char line_end = line_end_of(text);
  const std::string_view before = text.substr(0, offset);
  const std::size_t start = before.rfind(line_end) + 1;
  return {file, first_line + std::ranges::count(before, line_end), offset - start + 1,
          std::string(text.substr(start, text.find(line_end, start) - start))};
}

}  // namespace specula::obj
