// The text outputs of a query, a chunk at a time.
#include "output/query.h"
#include "region/resolve.h"
#include "wasm/regions.h"

namespace pngr::wasm {
namespace {

std::unique_ptr<output::TextStream> open_text(Call& call, const Arguments& arguments) {
  const std::optional<output::Format> format = output::format_named(arguments.text("to"));
  if (!format) fail(ErrorKind::usage, "`to` must be gfa, fasta, bed, vcf or json, not {}", arguments.text("to"));
  std::vector<region::Region> regions =
      region::Resolver(call.session()).resolve_even_uncovered(arguments.texts("regions"));
  if (regions.empty()) regions.push_back(read_region(call, arguments));
  region::expect_any_covered(regions);
  return output::open_query(call.session(), std::move(regions),
                            {.format = *format,
                             .context = read_context(arguments),
                             .samples = arguments.texts("samples"),
                             .collapse = arguments.flag("collapse"),
                             .p_lines = arguments.flag("pLines"),
                             .node_ids = arguments.flag("nodeIds")});
}

void text_output(Call& call, const Arguments& arguments, Reply& reply) {
  const auto& stream = call.state<std::unique_ptr<output::TextStream>>([&] { return open_text(call, arguments); });
  std::string chunk;
  if (stream->next(chunk)) {
    call.more();
  } else {
    write_trace(call, arguments, reply);
  }
  reply.bytes("bytes", as_bytes(chunk));
  reply.json().field("notes", stream->notes);
  stream->notes.clear();
}

const Operation kText("text", text_output);

}  // namespace
}  // namespace pngr::wasm
