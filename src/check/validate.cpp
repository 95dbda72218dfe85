#include "check/validate.h"

#include "check/format1_validate.h"
#include "check/format2_validate.h"
#include "driver/open.h"
#include "reader/archive_format.h"

namespace pngr::check {
namespace {

Validation report_on_format2(reader::Session& session, const ValidateOptions& options, Progress& progress) {
  reader::Format2Reader archive(session);
  Format2Findings found = validate_format2(archive, options.full, {options.threads, options.scratch_dir}, progress);
  for (const std::string& type : found.unknown_sections) {
    progress.note(text("section {} is unknown to this pngr, which checked only its descriptor", type));
  }
  const format2::Root& root = archive.root();
  return {2,
          {{"reference_manifests", root.references.size()},
           {"directory_pages", found.pages},
           {"physical_payloads", root.tile_count},
           {"compressed_payload_bytes", found.tile_bytes},
           {"effective_workers", options.threads},
           {"extension_entries", root.sections.size()},
           {"nodes", root.node_count},
           {"bases", root.base_count},
           {"paths", root.path_count},
           {"pieces", found.pieces},
           {"steps", found.steps}},
          std::move(found.damage)};
}

}  // namespace

Validation validate(reader::Store& store, const ValidateOptions& options, Progress& progress) {
  return store.naming_errors([&] {
    reader::Session session(store);
    return (reader::archive_format(session) == 1 ? validate_format1 : report_on_format2)(session, options, progress);
  });
}

void expect_valid(const io::File& archive, const ValidateOptions& options, Progress& progress) {
  driver::OpenOptions open;
  open.store.limits.tile_bytes = UINT32_MAX;  // the encoder's own limit has held
  const Validation found = validate(*driver::open_archive(archive, open), options, progress);
  if (!found.damage.empty()) corrupt("{}", found.damage.front());
}

}  // namespace pngr::check
