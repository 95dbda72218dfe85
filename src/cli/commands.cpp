#include "cli/commands.h"

namespace pngr::cli {

Command program() {
  Command pngr("pngr", "Pack a pangenome graph into one static file, and read any region of it from a disk or a URL");
  pngr.details("Coordinates are 0-based and half-open, as in BED. `pngr COMMAND --help` describes a command.")
      .example("pngr encode graph.gbz graph.pngr")
      .example("pngr query graph.pngr chr1:100,000-110,000 -o region.fasta");
  add_encode(pngr);

  // query
  add_query(pngr);

  // view
  add_view(pngr);

  add_inspect(pngr);

  // validate, verify
  add_validate(pngr);
  add_verify(pngr);

  // search
  add_search(pngr);

  // paths, summary
  add_paths(pngr);
  add_summary(pngr);

  // export, merge
  add_export(pngr);
  add_merge(pngr);

  // check-host
  add_check_host(pngr);

  add_source_cache(pngr);

  // fixtures
  add_fixtures(pngr);

  add_generate(pngr);

  return pngr;
}

}  // namespace pngr::cli
