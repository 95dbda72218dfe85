// Regions, as the operations take and give them.
#pragma once
#include "region/region.h"
#include "wasm/call.h"

namespace pngr::wasm {

// From `region` as people type it, or else from `sample`, `contig`, `start`, `end` and perhaps `haplotype`.
[[nodiscard]] region::Region read_region(Call& call, const Arguments& arguments);
// Its parts, and `context`.
[[nodiscard]] std::string read_name(const Arguments& arguments);
[[nodiscard]] Interval read_bases(const Arguments& arguments);
[[nodiscard]] u64 read_context(const Arguments& arguments);

// The fields `sample`, `contig`, `start`, `end` and, if the path has one, `haplotype`.
void write_reference(JsonWriter& json, const PathInfo& path, Interval bases);
// Those, inside the field `reference`.
void write_reference_field(JsonWriter& json, const std::string& sample, const std::string& contig, Interval bases,
                           u32 haplotype = kNoHaplotype);
// Those, and `name`.
void write_stretch(JsonWriter& json, const PathInfo& path, Interval bases);
// Those, inside the field `region`.
void write_region(JsonWriter& json, const region::Region& region);

// A reader for `what`, which an archive of format 1 cannot give.
[[nodiscard]] reader::Format2Reader format2_reader(Call& call, std::string_view what);

}  // namespace pngr::wasm
