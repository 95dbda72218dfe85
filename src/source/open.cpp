#include "source/open.h"

#include "io/input_stream.h"
#include "source/gbz.h"
#include "source/gfa.h"
#include "source/unpacked_sections.h"

namespace pngr::source {
namespace {

std::unique_ptr<Source> open_gbz(io::File file, const OpenOptions& options, Progress& progress) {
  const std::string name = file.name();
  auto sections = std::make_unique<UnpackedSections>(options.scratch_dir, options.in_memory, progress);
  try {
    return explain_damage(name, [&] { return std::make_unique<Gbz>(std::move(file), std::move(sections)); });
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::unsupported && error.kind() != ErrorKind::limit) throw;
    fail(error.kind(), "{}: {}. If the file is not damaged, convert it to GFA and use that.", name, error.what());
  }
}

}  // namespace

std::unique_ptr<Source> open_source(const io::Path& path, const OpenOptions& options, Progress& progress) {
  io::File file = io::open_input(path);
  std::array<u8, 4> first{};
  if (file.size() >= first.size()) file.read_at(0, first);
  if (!Gbz::has_magic(first)) return std::make_unique<Gfa>(std::move(file), options, progress);
  return open_gbz(std::move(file), options, progress);
}

}  // namespace pngr::source
