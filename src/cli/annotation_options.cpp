#include "cli/annotation_options.h"

#include "base/fail.h"

namespace pngr::cli {

void add_annotations(Command& command, encoder::AnnotationOptions& annotations) {
  command.add("--annotations FILE", annotations.file, "Index the genes of this GFF3, plain or gzipped");
  command.add("--annotation-sample NAME", annotations.sample, "The reference that the genes lie on");
  command.add("--annotation-feature-type TYPE", annotations.feature_types, "Index this type, not genes; may repeat");
  command.add("--annotation-aliases FILE", annotations.aliases, "A table of other names for the contigs");
  command.add("--annotation-release ID", annotations.release, "The annotation's release, for the record");
  command.add("--annotation-assembly ID", annotations.assembly, "The annotation's assembly, for the record");
}

void check_annotations(const encoder::AnnotationOptions& genes) {
  if (genes.file.empty() && (genes.sample || !genes.release.empty() || !genes.assembly.empty() ||
                             !genes.feature_types.empty() || !genes.aliases.empty())) {
    fail(ErrorKind::usage, "the --annotation-... options need --annotations FILE");
  }
}

}  // namespace pngr::cli
