#include "wasm/support/small_sort.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace pngr::wasm {

using std::size_t;

// A merge sort of the runs that are already in order, which are long in most of what pngr sorts.
void sort_places(size_t count, void* context, bool (*less)(void*, size_t, size_t),
                 void (*swap)(void*, size_t, size_t)) {
  const auto before = [&](size_t one, size_t other) { return less(context, one, other); };
  std::vector<size_t> ends;
  for (size_t place = 1; place < count; ++place) {
    if (before(place, place - 1)) ends.push_back(place);
  }
  if (ends.empty()) return;
  ends.push_back(count);

  std::vector<size_t> order(count);
  std::vector<size_t> merged(count);
  std::iota(order.begin(), order.end(), 0);
  for (; ends.size() > 1; order.swap(merged)) {
    const size_t* const from = order.data();
    size_t start = 0;
    for (size_t run = 0; run < ends.size(); run += 2) {
      const size_t middle = ends[run];
      const size_t end = ends[std::min(run + 1, ends.size() - 1)];
      std::merge(from + start, from + middle, from + middle, from + end, merged.data() + start, before);
      ends[run / 2] = start = end;
    }
    ends.resize((ends.size() + 1) / 2);
  }

  for (size_t first = 0; first < count; ++first) {
    size_t place = first;
    for (; order[place] != first; place = std::exchange(order[place], place)) swap(context, place, order[place]);
    order[place] = place;
  }
}

}  // namespace pngr::wasm
