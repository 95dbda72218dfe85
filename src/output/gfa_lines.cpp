#include "output/gfa_lines.h"

#include "base/escape.h"
#include "base/fail.h"

namespace pngr::output {

std::string header_line(std::span<const std::string> reference_samples, std::string_view version) {
  std::string line = text("H\tVN:Z:{}", version);
  for (const std::string& sample : reference_samples) {
    line += (&sample == reference_samples.data() ? "\tRS:Z:" : " ") + escape_letters(sample, " ");
  }
  return line + '\n';
}

void append_link_line(std::string& out, Link link, std::string_view from, std::string_view to) {
  out.append("L\t").append(from).append(is_reverse(link.from) ? "\t-\t" : "\t+\t");
  out.append(to).append(is_reverse(link.to) ? "\t-\t0M\n" : "\t+\t0M\n");
}

void append_link_line(std::string& out, Link link) {
  append_link_line(out, link, std::to_string(node_of(link.from)), std::to_string(node_of(link.to)));
}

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
