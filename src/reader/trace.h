// What a query read. The same queries on the same bytes give the same trace on every platform, times aside.
#pragma once
#include <array>
#include <string>

#include "base/types.h"

namespace pngr {
class JsonWriter;
}

namespace pngr::reader {

// What a range holds. It picks the cache, and labels the range in traces.
enum class Layer : u8 { bootstrap, directory, payload, extension };
inline constexpr std::array kLayers = {Layer::bootstrap, Layer::directory, Layer::payload, Layer::extension};

[[nodiscard]] std::string_view layer_name(Layer layer) noexcept;

template <class T>
struct ByLayer {
  std::array<T, kLayers.size()> values{};

  T& operator[](Layer layer) noexcept { return values[static_cast<size_t>(layer)]; }
  const T& operator[](Layer layer) const noexcept { return values[static_cast<size_t>(layer)]; }
};

struct Request {
  ByteRange range;
  Layer layer = Layer::payload;
  u32 round = 0;  // from 0; the requests of one round do not depend on each other
};

// A link to a host, for the cost model.
struct Network {
  double round_trip_ms = 50;
  double overhead_ms = 0.5;  // of the client and the host, for each wave of requests
  double megabits_per_second = 100;
  u32 parallel = 6;
};

struct Trace {
  std::vector<Request> requests;  // in call order, as the reader planned them: retries and redirects are not listed
  u32 rounds = 0;
  ByLayer<u64> cache_hits;  // ranges that cost no request
  double read_ms = 0;       // waiting for the transport
  double decode_ms = 0;     // checking, decompressing and decoding
  double check_ms = 0;      // these two are parts of `decode_ms`
  double decompress_ms = 0;

  [[nodiscard]] u64 total_bytes() const noexcept;
  [[nodiscard]] u64 layer_bytes(Layer layer) const noexcept;
  [[nodiscard]] u64 unique_bytes() const;  // counts a byte once, however often it was read
  [[nodiscard]] u64 duplicate_bytes() const { return total_bytes() - unique_bytes(); }
  // The sum over rounds of `ceil(requests / parallel) * (round trip + overhead) + bits / bandwidth`.
  [[nodiscard]] double simulated_ms(const Network& network) const;

  // Adds the work of another session, as rounds that follow these.
  void append(const Trace& later);
};

enum class TraceDetail : u8 { totals, ranges };

void write_trace_fields(JsonWriter& json, const Trace& trace, TraceDetail detail);
// Those fields as one JSON object on one line, with no line end.
[[nodiscard]] std::string trace_json(const Trace& trace, TraceDetail detail);

}  // namespace pngr::reader
