#include "reader/archive_format.h"

#include "reader/store.h"

namespace pngr::reader {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_gfa(std::string_view head) {
  while (head.starts_with('#') && head.find('\n') != std::string_view::npos) head.remove_prefix(head.find('\n') + 1);
  return head.size() > 2 && head[1] == '\t' && std::string_view("HSLPW").find(head[0]) != std::string_view::npos;
}

std::string_view what_it_seems(std::string_view head) {
  if (head.empty()) return "it is empty";
  if (head.starts_with("GBZ ")) return "it is a GBZ graph; make an archive of it with `pngr encode`";
  if (is_gfa(head)) return "it is a GFA graph; make an archive of it with `pngr encode`";
  if (head.starts_with("\x1F\x8B")) return "it is gzipped; unpack an archive, or give a GFA to `pngr encode`";
  if (head.starts_with("version https://git-lfs")) return "it is a Git LFS pointer; use the file that it stands for";
  if (head.starts_with('<')) return "it is a web page; use the address that downloads the file itself";
  return "it does not begin with PNGRNG and a version";
}

}  // namespace

unsigned format_of(std::string_view head) {
  if (head.size() < 8 || !head.starts_with(kMagicStem) || !is_digit(head[6]) || !is_digit(head[7])) {
    corrupt("not a .pngr archive: {}", what_it_seems(head));
  }
  const auto version = static_cast<unsigned>(((head[6] - '0') * 10) + (head[7] - '0'));
  if (version != 1 && version != 2) {
    fail(ErrorKind::unsupported, "it is in format {} ({}), and this pngr reads formats 1 and 2; use a newer pngr",
         version, head.substr(0, 8));
  }
  return version;
}

unsigned archive_format(Session& session) {
  return session.store().naming_errors([&] { return format_of(as_text(session.head())); });
}

}  // namespace pngr::reader
