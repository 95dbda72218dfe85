#include "cli/query_lists.h"

#include "base/fail.h"
#include "io/line_reader.h"
#include "reader/archive_format.h"
#include "region/passes.h"

namespace pngr::cli {
namespace {

using region::trimmed;

// Without the space around each, or the quotes that a spreadsheet adds. Empty fields are left out.
std::vector<std::string> fields_of(std::string_view line, char separator) {
  std::vector<std::string> fields;
  while (!line.empty()) {
    const size_t end = std::min(line.find(separator), line.size());
    std::string_view field = trimmed(line.substr(0, end));
    if (field.size() > 1 && field.starts_with('"') && field.ends_with('"')) field = field.substr(1, field.size() - 2);
    if (!field.empty()) fields.emplace_back(field);
    line.remove_prefix(std::min(end + 1, line.size()));
  }
  return fields;
}

struct Line {
  std::string place;
  std::string content;
};

// Without blank lines and remarks. A failure becomes an `io` error, so that it is not put down to the archive.
std::vector<Line> read_lines(const io::Path& path) try {
  io::LineReader reader(path);
  std::vector<Line> lines;
  while (const auto read = reader.next()) {
    const std::string_view content = trimmed(*read);
    if (!content.empty() && !content.starts_with('#')) lines.push_back({reader.place(), std::string(content)});
  }
  return lines;
} catch (const Error& error) {
  fail(ErrorKind::io, "{}", error.what());
}

bool is_whole_number(std::string_view field) {
  return field.find_first_not_of("0123456789,") == std::string_view::npos;
}

region::Region bed_region(std::string_view line, region::Resolver& resolver) {
  const std::vector<std::string> fields = fields_of(line, line.find('\t') == std::string_view::npos ? ' ' : '\t');
  if (fields.size() < 3) {
    fail(ErrorKind::usage, "BED needs a name, a start and an end, with tabs between them, but this line has {} field{}",
         fields.size(), fields.size() == 1 ? "" : "s");
  }
  region::TypedRegion typed = region::parse_region(text("{}:{}-{}", fields[0], fields[1], fields[2]));
  if (!typed.bases || !is_whole_number(fields[1]) || !is_whole_number(fields[2])) {
    fail(ErrorKind::usage, "the start and end must be whole numbers, not '{}' and '{}'; a heading must start with #",
         fields[1], fields[2]);
  }
  region::Region region = resolver.resolve_even_uncovered(typed);
  if (fields.size() > 3 && fields[3] != ".") region.label = fields[3];
  return region;
}

std::vector<std::string> samples_in_file(const std::string& path) {
  std::vector<std::string> names;
  for (const Line& line : read_lines(path)) {
    const std::vector<std::string> columns = fields_of(line.content, '\t');
    if (columns.empty()) continue;
    for (std::string& name : fields_of(columns.front(), ',')) names.push_back(std::move(name));
  }
  return names;
}

// A sample wins over a file that happens to have its name.
bool is_file_of_samples(const std::string& value, reader::Session& session) {
  std::error_code ignored;
  if (value == "-" || value.find('/') != std::string::npos)
    return value == "-" || std::filesystem::exists(value, ignored);
  if (!std::filesystem::is_regular_file(value, ignored) || reader::archive_format(session) == 1) return false;
  const std::vector<PathInfo> paths = reader::Format2Reader(session).all_paths();
  return std::ranges::none_of(paths, [&](const PathInfo& path) { return region::is_selected(path, {&value, 1}); });
}

}  // namespace

void read_bed(const io::Path& path, region::Resolver& resolver, std::vector<region::Region>& regions) {
  for (const auto& [place, line] : read_lines(path)) {
    if (line.starts_with("track ") || line.starts_with("browser ")) continue;
    try {
      regions.push_back(bed_region(line, resolver));
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::usage && error.kind() != ErrorKind::not_found) throw;
      fail(ErrorKind::not_found, "{}: {}", place, error.what());
    }
  }
}

std::vector<std::string> read_samples(std::span<const std::string> values, reader::Session& session) {
  std::vector<std::string> names;
  for (const std::string& value : values) {
    const std::vector<std::string> more =
        is_file_of_samples(value, session) ? samples_in_file(value) : fields_of(value, ',');
    if (more.empty()) fail(ErrorKind::usage, "--samples '{}' names no sample", value);
    names.insert(names.end(), more.begin(), more.end());
  }
  return names;
}

}  // namespace pngr::cli
