#include "cli/archive_options.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "io/text_output.h"
#include "output/names.h"
#include "reader/archive_format.h"
#include "reader/format1_paths.h"
#include "reader/format2_reader.h"

namespace pngr::cli {
namespace {

struct Options {
  std::string archive;
  std::optional<std::string> sample;
  std::optional<std::string> contig;
  io::Path output;
  driver::OpenOptions open;
};

struct Catalog {
  std::vector<PathInfo> paths;
  bool has_lengths = false;
};

Catalog read_catalog(reader::Store& store) {
  reader::Session session(store);
  if (reader::archive_format(session) == 2) return {reader::Format2Reader(session).all_paths(), true};
  reader::Format1Reader archive(session);
  Catalog catalog;
  for (format1::CatalogPath& path : reader::Format1Paths(archive).all()) catalog.paths.push_back(std::move(path.info));
  return catalog;
}

std::string row_of(size_t id, const PathInfo& path, bool has_length) {
  const auto number = [](u64 value, bool known) { return known ? std::to_string(value) : "."; };
  return text("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n", id, output::table_cell(path.name()), output::table_cell(path.sample),
              number(path.haplotype, path.haplotype != kNoHaplotype), output::table_cell(path.contig), path.start,
              number(path.interval().end, has_length), sense_name(path.sense));
}

void run(const Options& options) {
  io::refuse_overwriting(options.output, options.archive, "the archive");
  const auto store = driver::open_archive(options.archive, options.open);
  const Catalog catalog = store->naming_errors([&] { return read_catalog(*store); });
  const auto is_wanted = [&](const PathInfo& path) {
    return (!options.sample || path.sample == *options.sample) && (!options.contig || path.contig == *options.contig);
  };
  if ((options.sample || options.contig) && std::ranges::none_of(catalog.paths, is_wanted)) {
    fail(ErrorKind::not_found, "{}: no path matches; leave out --sample and --contig to see all", store->name());
  }
  io::TextOutput out(options.output);
  out.write("#id\tname\tsample\thaplotype\tcontig\tstart\tend\tsense\n");
  for (size_t id = 0; id < catalog.paths.size(); ++id) {
    if (is_wanted(catalog.paths[id])) out.write(row_of(id, catalog.paths[id], catalog.has_lengths));
  }
  out.finish();
}

}  // namespace

void add_paths(Command& pngr) {
  Command& command = pngr.command("paths", "List an archive's paths");
  command.details("Prints a table with a header row. Format 1 has one only with --path-membership, and knows no ends.")
      .example("pngr paths example.pngr --sample REF");
  auto& options = command.state<Options>();
  command.add("ARCHIVE", options.archive, "A path or a URL").required();
  command.add("--sample NAME", options.sample, "Only the paths of this sample");
  command.add("--contig NAME", options.contig, "Only the paths of this contig");
  add_output(command, options.output);
  add_archive_options(command, options.open);
  command.run([&options] { run(options); });
}

}  // namespace pngr::cli
