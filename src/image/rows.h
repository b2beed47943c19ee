// Work on pictures, a row at a time.
#pragma once

#include <tbb/parallel_for.h>

#include <algorithm>

namespace specula {

/// Calls `work(y)` for every row, in parallel unless the picture is small.
template <class Work>
void for_each_row(int width, int height, const Work& work) {
  constexpr int kPixelsWorthATask = 16'384;
  const tbb::blocked_range<int> all(0, height, std::max(1, kPixelsWorthATask / std::max(width, 1)));
  tbb::parallel_for(all, [&](const tbb::blocked_range<int>& rows) {
    for (int y = rows.begin(); y < rows.end(); ++y) work(y);
  });
}

}  // namespace specula
