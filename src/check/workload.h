// A list of queries for `verify`, in pangenome-range's JSON. See docs/commands.md, "verify".
#pragma once
#include "format1/merge.h"
#include "io/file.h"
#include "reader/store.h"

namespace pngr::check {

struct WorkloadQuery {
  std::string id;
  std::string kind;  // "class" in the file
  format1::Query query;
  std::string expected_hash;  // empty if none is given
};

struct Workload {
  std::vector<WorkloadQuery> queries;  // not empty
  std::vector<std::string> skipped;    // the ids of those that expect an error
};

// A workload that was made for another archive than `store` is an error.
[[nodiscard]] Workload read_workload(const io::Path& path, reader::Store& store);

}  // namespace pngr::check
