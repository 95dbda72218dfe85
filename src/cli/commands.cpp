#include "cli/commands.h"

namespace pngr::cli {

Command program() {
  Command pngr("pngr", "Pack a pangenome graph into one static file, and read any region of it from a disk or a URL");
  pngr.details("Coordinates are 0-based and half-open, as in BED. `pngr COMMAND --help` describes a command.")
      .example("pngr encode graph.gbz graph.pngr")
      .example("pngr query graph.pngr chr1:100,000-110,000 -o region.fasta");
  add_encode(pngr);
  add_query(pngr);
  add_view(pngr);
  add_inspect(pngr);
  add_validate(pngr);
  add_verify(pngr);
  add_search(pngr);
  add_paths(pngr);
  add_summary(pngr);
  add_export(pngr);
  add_merge(pngr);
  add_check_host(pngr);
  add_source_cache(pngr);
  add_fixtures(pngr);
  add_generate(pngr);

  return pngr;
}

}  // namespace pngr::cli
