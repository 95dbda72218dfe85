// What the range sources ask of the core.
#include "reader/range_request.h"
#include "wasm/call.h"

namespace pngr::wasm {
namespace {

using reader::RangeRequest;

RangeRequest::Next on_event(RangeRequest& request, const Arguments& arguments) {
  if (arguments.has("failure")) return request.on_failure(arguments.text("failure"));
  if (arguments.has("bodyLength")) return request.on_body(arguments.number("bodyLength"));
  reader::HttpHead head{static_cast<unsigned>(arguments.number("status"))};
  const std::vector<std::string> fields = arguments.texts("fields");
  for (size_t index = 0; index + 1 < fields.size(); index += 2)
    head.fields.emplace_back(fields[index], fields[index + 1]);
  return request.on_head(head, arguments.number("now"));
}

// The HTTP rules, for `fetch`. One call follows one range through its attempts; each step reports one event.
void range_request(Call& call, const Arguments& arguments, Reply& reply) {
  auto& request = call.state<RangeRequest>([&] {
    reader::HttpPolicy policy;
    policy.retries = static_cast<unsigned>(arguments.optional_number("retries").value_or(policy.retries));
    policy.whole_file_bytes = arguments.optional_number("maxFullResponseBytes").value_or(0);
    return RangeRequest(reader::public_url(arguments.text("url")),
                        {arguments.number("offset"), arguments.number("length")}, {}, policy);
  });
  request.learn(read_origin(arguments));
  const RangeRequest::Next next = on_event(request, arguments);
  JsonWriter& json = reply.json();
  if (next == RangeRequest::Next::ask_rest || next == RangeRequest::Next::done) {
    json.field("start", request.wanted().offset).field("end", request.wanted().end());
  }
  if (next == RangeRequest::Next::ask_again || next == RangeRequest::Next::ask_rest) {
    json.field("next", "ask").field("range", request.range_header()).field("delayMs", request.delay_ms());
  } else if (next == RangeRequest::Next::read_body) {
    json.field("next", "read").field("mostBytes", request.most_body());
  } else {
    json.field("next", "done");
    const reader::Origin& origin = request.origin();
    json.key("origin").begin_object().field("version", origin.version).field("modified", origin.modified);
    if (origin.size != reader::kUnknownSize) reply.bigint("size", origin.size);
    json.end_object();
    return;
  }
  call.more();
}

void public_url(Call& /*call*/, const Arguments& arguments, Reply& reply) {
  reply.json().field("url", reader::public_url(arguments.text("url")));
}

void summarize_reads(Call& /*call*/, const Arguments& arguments, Reply& reply) {
  const std::vector<u64> lengths = arguments.numbers("readLength");
  reader::Trace trace;
  for (const u64 offset : arguments.numbers("readOffset")) {
    trace.requests.push_back({{offset, lengths.at(trace.requests.size())}});
  }
  reply.json().field("reads", trace.requests.size()).field("totalBytes", trace.total_bytes());
  reply.json().field("uniqueBytes", trace.unique_bytes()).field("duplicateBytes", trace.duplicate_bytes());
}

const Operation kSummarizeReads("summarizeReads", summarize_reads);
const Operation kRangeRequest("rangeRequest", range_request);
const Operation kPublicUrl("publicUrl", public_url);

}  // namespace
}  // namespace pngr::wasm
