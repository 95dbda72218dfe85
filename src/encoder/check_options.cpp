#include "base/fail.h"
#include "encoder/encode.h"
#include "encoder/provenance.h"

namespace pngr::encoder {
namespace {

void check_selection(const Selection& selection) {
  if (selection.haplotype && !selection.sample) fail(ErrorKind::usage, "--reference-haplotype needs --sample");
  if ((selection.start || selection.end) && !selection.contig)
    fail(ErrorKind::usage, "--start and --end need --contig");
  if (selection.end && *selection.end <= selection.start.value_or(0)) {
    fail(ErrorKind::usage, "--end ({}) must be greater than --start ({}); coordinates are 0-based and half-open",
         *selection.end, selection.start.value_or(0));
  }
}

}  // namespace

void check_options(const Options& options) {
  if (options.format != 1 && options.format != 2) fail(ErrorKind::usage, "the format must be 1 or 2");
  if (options.window_size == 0U) fail(ErrorKind::usage, "the window size must not be 0");
  check_selection(options.selection);
  if (!options.selection.without.empty() && (options.selection.contig || options.format != 2)) {
    fail(ErrorKind::usage, "--without goes with neither --contig nor --format 1");
  }
  if (options.window_size && options.min_window_size > *options.window_size) {
    fail(ErrorKind::usage, "--min-window-size ({}) must not be greater than --window-size ({})",
         options.min_window_size, *options.window_size);
  }
  if (const std::string uri = lower_case(options.texts.source_uri); uri.starts_with('/') || uri.starts_with("file:")) {
    fail(ErrorKind::usage, "--source-uri would publish a local path with the archive; give a URL or an accession");
  }
  // The texts are written last, so their limit is tried now.
  std::ignore = format::encode_metadata(metadata_of(options, 0, {}, format::GeneSet{}));
  if (options.trust_source_cache && options.source_cache.empty()) {
    fail(ErrorKind::usage, "--trust-source-cache needs --source-cache DIR");
  }
  if (options.output == "-") fail(ErrorKind::usage, "an archive cannot go to standard output; name a file");
  if (options.input == "-" && options.annotations.file == "-") {
    fail(ErrorKind::usage, "the graph and --annotations cannot both come from standard input");
  }
  refuse_overwriting_inputs(options.output, options);
}

void refuse_overwriting_inputs(const io::Path& output, const Options& options) {
  const AnnotationOptions& genes = options.annotations;
  io::refuse_overwriting(output, options.input, "the input");
  for (const std::string& part : options.selection.without) io::refuse_overwriting(output, part, "a --without archive");
  io::refuse_overwriting(output, genes.file, "the annotations");
  io::refuse_overwriting(output, genes.aliases, "the table of aliases");
}

}  // namespace pngr::encoder
