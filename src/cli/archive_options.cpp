#include "cli/archive_options.h"

#include "io/line_reader.h"

namespace pngr::cli {
namespace {

// A file keeps a token out of the shell's history and the list of processes.
void add_header(const std::string& value, std::vector<std::string>& headers) {
  if (!value.starts_with('@')) {
    headers.push_back(value);
    return;
  }
  io::LineReader lines(value.substr(1));
  while (const auto line = lines.next()) {
    const size_t start = line->find_first_not_of(" \t");
    if (start != std::string_view::npos && (*line)[start] != '#') headers.emplace_back(line->substr(start));
  }
}

}  // namespace

void add_http_options(Command& command, driver::HttpOptions& options) {
  command
      .add("-H,--header TEXT", options.headers, "Send \"Name: value\" to a URL's host; @FILE reads one from each line")
      .assign = [&options](const std::string& value) { add_header(value, options.headers); };
  Argument& timeout = command.add("--timeout SECONDS", options.timeout_seconds, "How long a host may stay silent");
  timeout.default_text = text("{}", options.timeout_seconds);
  timeout.assign = [&options, &timeout](const std::string& value) {
    options.timeout_seconds = timeout.real(value);
    if (options.timeout_seconds < 0.001 || options.timeout_seconds > 86400) {
      fail(ErrorKind::usage, "--timeout must be from 0.001 to 86400 seconds, not {}", value);
    }
  };
  command.add("--retries N", options.retries, "How often a failed request is tried again").range(0, 100);
  command.add("--connections N", options.connections, "Requests of one query that run at once").range(1, 64);
  command.add("--ca-file FILE", options.ca_file, "Trust these certificates for https, not the system's");
}

void add_archive_options(Command& command, driver::OpenOptions& options) {
  add_http_options(command, options.http);
  reader::Limits& limits = options.store.limits;
  command.add("--coalescing-gap BYTES", options.store.coalescing_gap, "Read ranges this close together as one");
  command.add("--max-root-bytes N", limits.root_bytes, "Refuse an archive with a larger root").range(1);
  command.add("--max-tile-bytes N", limits.tile_bytes, "Refuse a larger tile, stored or decoded").range(1);
  command.add("--max-page-bytes N", limits.page_bytes, "Refuse a larger index page, stored or decoded").range(1);
}

}  // namespace pngr::cli
