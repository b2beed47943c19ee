#include "cli/argument_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <vector>

#include "base/input_file.h"

namespace specula {
namespace {

template <class Number>
std::vector<Number> read_numbers(std::string_view text, char separator, std::size_t count, std::string_view expected) {
  std::vector<Number> numbers;
  const char* const end = text.data() + text.size();
  for (const char* next = text.data();; ++next) {
    while (next != end && (*next == ' ' || *next == '+')) ++next;
    Number number{};
    const std::from_chars_result result = std::from_chars(next, end, number);
    if (result.ec == std::errc::result_out_of_range) throw Error("the number is far past any limit");
    if (result.ec != std::errc() || !std::isfinite(number)) break;
    numbers.push_back(number);
    for (next = result.ptr; next != end && *next == ' ';) ++next;
    if (next == end && numbers.size() == count) return numbers;
    if (next == end || *next != separator) break;
  }
  throw Error(fmt::format("expected {}", expected));
}

int within(std::int64_t number, const Limit& limit, int least) {
  if (number < least) throw Error(fmt::format("{} is too small: the least is {}", number, least));
  limit.enforce(number);
  return static_cast<int>(number);
}

}  // namespace

int read_count(std::string_view text, const Limit& limit, int least) {
  return within(read_numbers<std::int64_t>(text, ',', 1, "a whole number").front(), limit, least);
}

double read_amount(std::string_view text) {
  const double amount = read_numbers<double>(text, ',', 1, "a number, such as 2 or 0.5").front();
  if (amount < 0) throw Error("it cannot be negative");
  return amount;
}

glm::ivec2 read_size(std::string_view text) {
  const std::string lowered = lower_case(text);
  const std::size_t count = lowered.find('x') == std::string::npos ? 1 : 2;
  const auto sides = read_numbers<std::int64_t>(lowered, 'x', count, "a width and height, such as 1280x720");
  const glm::ivec2 size(within(sides.front(), limits::kPictureSide, 1), within(sides.back(), limits::kPictureSide, 1));
  limits::enforce_picture(size.x, size.y);
  return size;
}

Region read_region(std::string_view text) {
  const auto numbers = read_numbers<std::int64_t>(text, ',', 4, "four whole numbers, such as 0,0,320,200");
  const auto side = [&](int index, int least) { return within(numbers[index], limits::kPictureSide, least); };
  return {{side(0, 0), side(1, 0)}, {side(2, 1), side(3, 1)}};
}

glm::dvec3 read_point(std::string_view text) {
  const auto numbers = read_numbers<double>(text, ',', 3, "three numbers, such as 0,1.5,-2");
  return {numbers[0], numbers[1], numbers[2]};
}

std::filesystem::path read_path(std::string_view text) {
  if (text.empty()) throw Error("the name is empty");
  return text;
}

std::size_t read_choice(std::string_view text, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, lower_case(text));
  if (found != names.end()) return found - names.begin();
  throw Error("no such choice" + suggestion(text, std::vector<std::string>(names.begin(), names.end())));
}

}  // namespace specula
