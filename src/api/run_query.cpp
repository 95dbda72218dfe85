#include "api/run_query.h"

#include <thread>
#include <utility>

#include "base/fail.h"
#include "io/parallel.h"

namespace pngr::api {
namespace {

// A part that is made before its turn stops at this much text, and goes on when its turn comes.
constexpr size_t kBytesAhead = size_t{8} << 20;

struct Part {
  std::unique_ptr<reader::Session> session;
  std::unique_ptr<output::TextStream> stream;
  std::string text;
  bool more = true;
};

void drain(Part& part, const QuerySinks& sinks) {
  while (true) {
    for (const std::string& note : std::exchange(part.stream->notes, {})) sinks.note(note);
    if (!part.text.empty()) sinks.write(part.text);
    if (!part.more) return;
    part.text.clear();
    part.more = part.stream->next(part.text);
  }
}

}  // namespace

void run_stream(std::unique_ptr<output::TextStream> stream, const QuerySinks& sinks) {
  Part only{nullptr, std::move(stream)};
  drain(only, sinks);
}

output::Format format_of(io::Path path) {
  if (path.extension() == ".gz" || path.extension() == ".bgz") path.replace_extension();
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".png" || extension == ".pdf" || extension == ".jpg" || extension == ".jpeg") {
    fail(ErrorKind::usage, "{}: pngr draws only SVG; write a .svg file, and convert that", path.string());
  }
  if (extension == ".bcf") {
    fail(ErrorKind::usage, "{}: pngr writes no BCF; write a .vcf file, and convert that with bcftools", path.string());
  }
  return output::format_named(extension.empty() ? "" : extension.substr(1)).value_or(output::Format::gfa);
}

reader::Poll poll_on_this_thread(const reader::Session& session) {
  return [&session, caller = std::this_thread::get_id()] {
    if (std::this_thread::get_id() == caller) session.poll();
  };
}

void run_query(reader::Session& session, const output::QueryPlan& plan, unsigned threads, const QuerySinks& sinks,
               reader::Trace& trace) {
  if (plan.size() == 1) return run_stream(plan.open(session, 0), sinks);
  const reader::Poll poll = poll_on_this_thread(session);
  for (size_t first = 0, end = 0; first < plan.size(); first = end) {
    session.release();
    end = plan.prefetch(session, first);
    const auto begin_part = [&](size_t index, unsigned /*worker*/) {
      Part part{std::make_unique<reader::Session>(session.store(), poll)};
      part.stream = plan.open(*part.session, first + index);
      while (threads > 1 && part.more && part.text.size() < kBytesAhead) part.more = part.stream->next(part.text);
      return part;
    };
    io::pipeline(end - first, threads, size_t{2} * threads, begin_part, [&](size_t /*index*/, Part part) {
      drain(part, sinks);
      trace.append(part.session->trace());
    });
  }
}

}  // namespace pngr::api
