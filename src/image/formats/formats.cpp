#include "image/formats/formats.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/limits.h"

namespace specula {

Error cut_short() { return Error{"the picture is cut short"}; }

Error corrupt(std::string_view detail) { return Error{"the picture is corrupt: " + std::string(detail)}; }

void check_picture_size(std::int64_t width, std::int64_t height, std::uint64_t most_pixels) {
  if (width < 1 || height < 1) throw corrupt("it has no pixels");
  limits::enforce_picture(width, height);
  if (std::cmp_greater(width * height, most_pixels)) throw cut_short();
}

Bytes joined(std::span<const Bytes> pieces) {
  std::vector<std::size_t> starts{0};
  for (const Bytes& piece : pieces) starts.push_back(starts.back() + piece.size());
  Bytes whole(starts.back());
  tbb::parallel_for(std::size_t{0}, pieces.size(),
                    [&](std::size_t index) { std::ranges::copy(pieces[index], whole.data() + starts[index]); });
  return whole;
}

}  // namespace specula
