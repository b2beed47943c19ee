#pragma once

#include <glm/glm.hpp>
#include <nlohmann/json.hpp>

#include <string>

namespace specula {

using Json = nlohmann::ordered_json;

template <int Count, class Number>
Json json_of(const glm::vec<Count, Number>& vector) {
  Json numbers;
  // Adding zero turns -0 into 0.
  for (int index = 0; index < Count; ++index) numbers.push_back(vector[index] + Number{0});
  return numbers;
}

inline std::string file_text(const Json& json) { return json.dump(2) + '\n'; }

}  // namespace specula
