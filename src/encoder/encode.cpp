#include "encoder/encode.h"

#include <unistd.h>

#include <future>

#include "check/validate.h"
#include "encoder/format1_encoder.h"
#include "encoder/format2_encoder.h"
#include "encoder/format2_selection.h"
#include "source/open.h"

namespace pngr::encoder {
namespace {

constexpr u32 kFormat1NodeLength = 1024;  // as in a GBZ, so that a GFA and its GBZ give the same node ids

source::OpenOptions source_options(const Options& options) {
  source::OpenOptions open{.scratch_dir = options.scratch_dir,
                           .cache = options.source_cache,
                           .trust_cache = options.trust_source_cache,
                           .in_memory = options.load_source,
                           .threads = options.threads};
  if (options.format == 1) open.max_node_length = kFormat1NodeLength;
  return open;
}

Summary write_archive(const source::Source& graph, const Options& options, io::OutputFile& out, Progress& progress) {
  const References references = choose_references(graph, options, progress);
  const auto format2 = options.selection.is_region() ? encode_format2_region : encode_format2;
  return (options.format == 1 ? encode_format1 : format2)(graph, references, options, out, progress);
}

// The input is not read again after this.
Summary write_from_unchanged(const source::Source& graph, const Options& options, io::OutputFile& out,
                             Progress& progress) {
  Summary summary;
  try {
    summary = source::explain_damage(graph.file_name(), [&] { return write_archive(graph, options, out, progress); });
  } catch (const Error&) {
    graph.expect_unchanged();  // a file that is being rewritten only seems damaged
    throw;
  }
  graph.expect_unchanged();
  return summary;
}

}  // namespace

std::unique_ptr<source::Source> open_input(const Options& options, Progress& progress) {
  return source::open_source(options.input, source_options(options), progress);
}

Summary encode(const Options& given, Progress& progress) {
  Options options = given;
  if (options.scratch_dir.empty()) options.scratch_dir = options.output.parent_path();
  io::OutputFile out(options.output, options.output_options);
  std::unique_ptr<source::Source> graph = open_input(options, progress);
  const std::string input_name = graph->file_name();
  const Summary summary = write_from_unchanged(*graph, options, out, progress);

  const io::File& archive = out.flushed();
  // The input is let go, and the disk works, while the archive is validated. That leaves `commit` nothing to wait for.
  std::future<void> on_disk = std::async(std::launch::async, [&] {
    graph.reset();
    if (::fsync(archive.descriptor()) != 0) io::fail_system(archive.name(), "write it to the disk");
  });
  // A GBZ's records are copied as they are, so damage to them can first show here.
  source::explain_damage(input_name, [&] { check::expect_valid(archive, {.threads = options.threads}, progress); });
  on_disk.get();
  out.commit();
  return summary;
}

}  // namespace pngr::encoder
