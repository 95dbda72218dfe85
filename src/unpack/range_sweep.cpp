#include "unpack/range_sweep.h"

namespace pngr::unpack {

std::vector<Bytes> read_neighbours(reader::Session& session, std::span<const ByteRange> ranges) {
  constexpr u64 kRequestBytes = u64{8} << 20;
  ByteRange whole = ranges.front();
  size_t count = 1;
  for (; count < ranges.size() && ranges[count].offset == whole.end(); ++count) {
    if (whole.length + ranges[count].length > std::min(kRequestBytes, session.limits().tile_bytes)) break;
    whole.length += ranges[count].length;
  }
  const Bytes bytes = session.bytes({whole});
  std::vector<Bytes> each;
  for (const ByteRange range : ranges.first(count))
    each.push_back(bytes.subspan(range.offset - whole.offset, range.length));
  return each;
}

}  // namespace pngr::unpack
