#include "check/workload.h"

#include "io/json.h"
#include "io/sha256.h"
#include "reader/session.h"

namespace pngr::check {
namespace {

std::string archive_sha256(reader::Store& store) {
  constexpr u64 kReadBytes = u64{4} << 20;
  reader::Session session(store);
  io::Sha256 hash;
  const u64 size = session.file_size();
  for (u64 offset = 0; offset < size; offset += kReadBytes) {
    hash.add(session.bytes({{offset, std::min(kReadBytes, size - offset)}}));
    session.release();
  }
  return hex(hash.finish());
}

WorkloadQuery read_query(const io::Json& item) {
  const u64 context = item.at("context").whole_number();
  return {item.at("id").string(),
          item.at("class").string(),
          {item.at("sample").string(),
           item.at("contig").string(),
           {item.at("start").whole_number(), item.at("end").whole_number()},
           static_cast<u32>(std::min<u64>(context, UINT32_MAX))}};
}

void read_checked_queries(const io::Json& root, reader::Store& store, Workload& workload) {
  if (const io::Json& version = root.at("schemaVersion"); version.whole_number() != 1) {
    fail(ErrorKind::unsupported, "{} must be 1", version.place());
  }
  for (const io::Json& item : root.at("queries").items()) {
    WorkloadQuery query = read_query(item);
    const io::Json* const hash = item.find("expectedCanonicalHash");
    if ((hash == nullptr) == (item.find("expectedError") == nullptr)) {
      corrupt("{} needs exactly one of expectedCanonicalHash and expectedError", item.place());
    }
    if (hash == nullptr) {
      workload.skipped.push_back(query.id);
      continue;
    }
    query.expected_hash = lower_case(hash->string());
    if (query.expected_hash.size() != 2 * sizeof(Digest)) corrupt("{} must have 64 hexadecimal digits", hash->place());
    workload.queries.push_back(std::move(query));
  }
  const io::Json& expected = root.at("archiveSha256");
  if (const std::string found = archive_sha256(store); found != lower_case(expected.string())) {
    corrupt("{} is that of another archive: {} has {}", expected.place(), store.name(), found);
  }
}

}  // namespace

Workload read_workload(const io::Path& path, reader::Store& store) {
  const io::Json root = io::Json::read(path);
  Workload workload;
  if (root.is_array()) {
    for (const io::Json& item : root.items()) workload.queries.push_back(read_query(item));
  } else {
    read_checked_queries(root, store, workload);
  }
  if (workload.queries.empty()) corrupt("{}: it has no query to run", path.string());
  return workload;
}

}  // namespace pngr::check
