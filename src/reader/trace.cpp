#include "reader/trace.h"

#include "base/json_writer.h"

namespace pngr::reader {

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
  check_ms += later.check_ms;
  decompress_ms += later.decompress_ms;
}

void write_trace_fields(JsonWriter& json, const Trace& trace, TraceDetail detail) {
  json.field("requests", trace.requests.size()).field("rounds", trace.rounds).field("bytes", trace.total_bytes());
  json.field("unique_bytes", trace.unique_bytes()).field("duplicate_bytes", trace.duplicate_bytes());
  json.key("layer_bytes").object([&] {
    for (const Layer layer : kLayers) json.field(layer_name(layer), trace.layer_bytes(layer));
  });
  json.key("cache_hits").object([&] {
    for (const Layer layer : kLayers) json.field(layer_name(layer), trace.cache_hits[layer]);
  });
  json.milliseconds("read_ms", trace.read_ms).milliseconds("decode_ms", trace.decode_ms);
  json.milliseconds("check_ms", trace.check_ms).milliseconds("decompress_ms", trace.decompress_ms);
  json.milliseconds("simulated_20ms_ms", trace.simulated_ms({20}));
  json.milliseconds("simulated_50ms_ms", trace.simulated_ms({50}));
  json.milliseconds("simulated_100ms_ms", trace.simulated_ms({100}));
  if (detail == TraceDetail::totals) return;
  json.key("ranges").begin_array();
  for (const auto& [range, layer, round] : trace.requests) {
    json.begin_object().field("offset", range.offset).field("length", range.length);
    json.field("layer", layer_name(layer)).field("round", round).end_object();
  }
  json.end_array();
}

std::string trace_json(const Trace& trace, TraceDetail detail) {
  std::string out;
  JsonWriter json(out);
  json.object([&] { write_trace_fields(json, trace, detail); });
  return out;
}

}  // namespace pngr::reader
