#include "reader/trace.h"

#include "base/text.h"

namespace pngr::reader {
namespace {

// As JSON, to the microsecond. Whole numbers keep floating-point formatting out of this path.
std::string milliseconds(double value) {
  const auto microseconds = static_cast<u64>(value * 1000);
  return text("{}.{:03}", microseconds / 1000, microseconds % 1000);
}

template <class Value>
std::string by_layer_json(const Value& value) {
  std::string json;
  for (const Layer layer : kLayers)
    json += text(R"({}"{}":{})", json.empty() ? "{" : ",", layer_name(layer), value(layer));
  return json + "}";
}

std::string requests_json(std::span<const Request> requests) {
  std::string json;
  for (const auto& [range, layer, round] : requests) {
    json += text(R"({}{{"offset":{},"length":{},"layer":"{}","round":{}}})", json.empty() ? "" : ",", range.offset,
                 range.length, layer_name(layer), round);
  }
  return "[" + json + "]";
}

}  // namespace

std::string_view layer_name(Layer layer) noexcept {
  static constexpr ByLayer<std::string_view> kNames{{"bootstrap", "directory", "payload", "extension"}};
  return kNames[layer];
}

u64 Trace::total_bytes() const noexcept {
  u64 total = 0;
  for (const Request& request : requests) total += request.range.length;
  return total;
}

u64 Trace::layer_bytes(Layer layer) const noexcept {
  u64 total = 0;
  for (const Request& request : requests) total += request.layer == layer ? request.range.length : 0;
  return total;
}

u64 Trace::unique_bytes() const {
  std::vector<ByteRange> ranges;
  ranges.reserve(requests.size());
  for (const Request& request : requests) ranges.push_back(request.range);
  std::ranges::sort(ranges);
  u64 total = 0;
  u64 reached = 0;
  for (const ByteRange range : ranges) {
    if (range.end() <= reached) continue;
    total += range.end() - std::max(range.offset, reached);
    reached = range.end();
  }
  return total;
}

double Trace::simulated_ms(const Network& network) const {
  std::vector<u64> counts(rounds);
  for (const Request& request : requests) ++counts[request.round];
  u64 waves = 0;
  for (const u64 count : counts) waves += ceil_div(count, network.parallel);
  return (static_cast<double>(waves) * (network.round_trip_ms + network.overhead_ms)) +
         (static_cast<double>(total_bytes()) * 8 / (network.megabits_per_second * 1000));
}

void Trace::append(const Trace& later) {
  for (const auto& [range, layer, round] : later.requests) requests.push_back({range, layer, rounds + round});
  rounds += later.rounds;
  for (const Layer layer : kLayers) cache_hits[layer] += later.cache_hits[layer];
  read_ms += later.read_ms;
  decode_ms += later.decode_ms;
}

std::string trace_json(const Trace& trace, TraceDetail detail) {
  const auto simulated = [&](double round_trip) { return milliseconds(trace.simulated_ms({round_trip})); };
  std::string json =
      text(R"({{"requests":{},"rounds":{},"bytes":{},"unique_bytes":{},"duplicate_bytes":{})", trace.requests.size(),
           trace.rounds, trace.total_bytes(), trace.unique_bytes(), trace.duplicate_bytes());
  json += text(R"(,"layer_bytes":{},"cache_hits":{},"read_ms":{},"decode_ms":{})",
               by_layer_json([&](Layer layer) { return trace.layer_bytes(layer); }),
               by_layer_json([&](Layer layer) { return trace.cache_hits[layer]; }), milliseconds(trace.read_ms),
               milliseconds(trace.decode_ms));
  json += text(R"(,"simulated_20ms_ms":{},"simulated_50ms_ms":{},"simulated_100ms_ms":{})", simulated(20),
               simulated(50), simulated(100));
  if (detail == TraceDetail::ranges) json += R"(,"ranges":)" + requests_json(trace.requests);
  return json + "}";
}

}  // namespace pngr::reader
