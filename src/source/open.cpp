#include "source/open.h"

#include "io/input_stream.h"
#include "source/cache.h"
#include "source/gbz.h"
#include "source/gfa.h"
#include "source/unpacked_sections.h"

namespace pngr::source {
namespace {

std::unique_ptr<SectionStore> section_store(const io::File& gbz, const OpenOptions& options, Progress& progress) {
  if (options.cache.empty())
    return std::make_unique<UnpackedSections>(options.scratch_dir, options.in_memory, progress);
  auto cache = std::make_unique<SourceCache>(options.cache, options.threads, progress, options.trust_cache);
  if (!options.trust_cache || !cache->has_version_of(gbz)) cache->expect_source(gbz, options.threads, progress);
  return cache;
}

}  // namespace

bool is_gbz(const io::File& file) {
  std::array<u8, 4> first{};
  if (file.size() >= first.size()) file.read_at(0, first);
  return Gbz::has_magic(first);
}

std::unique_ptr<Gbz> open_gbz(io::File file, std::unique_ptr<SectionStore> sections) {
  const std::string name = file.name();
  try {
    return explain_damage(name, [&] { return std::make_unique<Gbz>(std::move(file), std::move(sections)); });
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::unsupported && error.kind() != ErrorKind::limit) throw;
    fail(error.kind(), "{}: {}. If the file is not damaged, convert it to GFA and use that.", name, error.what());
  }
}

std::unique_ptr<Source> open_source(const io::Path& path, const OpenOptions& options, Progress& progress) {
  io::File file = io::open_input(path);
  if (!is_gbz(file)) {
    if (!options.cache.empty()) fail(ErrorKind::usage, "{}: it is not a GBZ, so leave out --source-cache", file.name());
    return std::make_unique<Gfa>(std::move(file), options, progress);
  }
  auto sections = section_store(file, options, progress);
  return open_gbz(std::move(file), std::move(sections));
}

}  // namespace pngr::source
