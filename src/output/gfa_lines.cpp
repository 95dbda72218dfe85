#include "output/gfa_lines.h"

#include "base/escape.h"
#include "base/fail.h"

namespace pngr::output {

std::string walk_line_start(const PathInfo& path, Interval bases) {
  return text("W\t{}\t{}\t{}\t{}\t{}\t", path.is_generic() ? "*" : escape_controls(path.sample),
              path.haplotype == kNoHaplotype ? 0 : path.haplotype, escape_controls(path.contig), bases.start,
              bases.end);
}

void expect_spellable(std::string_view name, bool p_line) {
  constexpr size_t kNowhere = std::string_view::npos;
  if (p_line ? name.find("+,") == kNowhere && name.find("-,") == kNowhere : name.find_first_of("<>") == kNowhere)
    return;
  fail(ErrorKind::unsupported, "a {} line cannot hold the segment name \"{}\". Use --paths {} or --nodes.",
       p_line ? 'P' : 'W', name, p_line ? 'W' : 'P');
}

}  // namespace pngr::output
