// Passes over many stored ranges of an archive, on several threads and in bounded memory.
#pragma once
#include "driver/open.h"
#include "io/parallel.h"
#include "reader/session.h"
#include "reader/store.h"

namespace pngr::unpack {

// The bytes of as many of the first `ranges` as lie end to end and suit one request.
[[nodiscard]] std::vector<Bytes> read_neighbours(reader::Session& session, std::span<const ByteRange> ranges);

// Runs `consume(number, produce(number, bytes, worker))` for each range. `consume` takes them in order, on one thread
// at a time, and the bytes last until it returns. Releases all that `session` has read.
template <class Produce, class Consume>
void sweep_ranges(reader::Session& session, std::span<const ByteRange> ranges, unsigned threads, const Produce& produce,
                  const Consume& consume) {
  // A host gets few large requests. From a file each thread reads its own ranges, which is work that they can share.
  const bool remote = driver::is_url(session.store().name());
  for (size_t first = 0, count = 0; first < ranges.size(); first += count) {
    session.release();
    const std::vector<Bytes> fetched = remote ? read_neighbours(session, ranges.subspan(first)) : std::vector<Bytes>();
    count = remote ? fetched.size() : ranges.size();
    io::pipeline(
        count, threads, size_t{8} * threads,
        [&](size_t item, unsigned worker) {
          auto own = std::make_unique<reader::Session>(session.store());
          auto made = produce(first + item, remote ? fetched[item] : own->bytes({ranges[item]}), worker);
          return std::pair(std::move(own), std::move(made));
        },
        [&](size_t item, auto held) { consume(first + item, std::move(held.second)); });
  }
  session.release();
}

}  // namespace pngr::unpack
