// Runs a query on several threads, with its output in order.
#pragma once
#include <functional>

#include "io/file.h"
#include "output/query.h"

namespace pngr::api {

// What a file's extension asks for, or else GFA.
[[nodiscard]] output::Format format_of(io::Path path);

// For the sessions of worker threads: polls `session` only when it is called on this one.
[[nodiscard]] reader::Poll poll_on_this_thread(const reader::Session& session);

// Both are called on one thread at a time.
struct QuerySinks {
  std::function<void(std::string_view text)> write;
  std::function<void(std::string_view note)> note;
};

void run_stream(std::unique_ptr<output::TextStream> stream, const QuerySinks& sinks);

// `session` reads for all the parts at once. Each thread has a session of its own, whose reads are added to `trace`.
void run_query(reader::Session& session, const output::QueryPlan& plan, unsigned threads, const QuerySinks& sinks,
               reader::Trace& trace);

}  // namespace pngr::api
