#include "encoder/merge.h"

#include "encoder/merge_parts.h"
#include "reader/archive_format.h"

namespace pngr::encoder {

MergeSummary merge(const MergeOptions& options, Progress& progress) {
  unsigned format = 0;
  for (size_t part = 0; part < options.parts.size(); ++part) {
    io::refuse_overwriting(options.output, options.parts[part], "one of the parts");
    with_part(options, part, [&](reader::Session& session) {
      const unsigned own = reader::archive_format(session);
      if (part == 0) format = own;
      if (own == format) return;
      fail(ErrorKind::usage, "{} has format {}, but the first part has format {}; encode all parts in one format",
           session.store().name(), own, format);
    });
  }
  io::refuse_overwriting(options.output, options.annotations.file, "the annotations");
  io::refuse_overwriting(options.output, options.annotations.aliases, "the table of aliases");
  io::OutputFile out(options.output, options.output_options);
  const MergeSummary summary = (format == 1 ? merge_format1 : merge_format2)(options, out, progress);
  out.commit();
  return summary;
}

}  // namespace pngr::encoder
