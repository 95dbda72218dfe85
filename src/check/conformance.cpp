#include "check/conformance.h"

#include "base/json_writer.h"
#include "base/text.h"
#include "base/version.h"
#include "format/compress.h"
#include "format/metadata.h"
#include "format1/hashes.h"
#include "io/sha256.h"

namespace pngr::check {
namespace {

using format::Codec;

// The smallest graph: two paths over the nodes 1 "A" and 2 "C", at bases 100 to 102 of the first.
constexpr Interval kCore{100, 102};
constexpr std::array<std::array<u8, 4>, 4> kRecords = {{{1, 4, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}, {1, 3, 0, 1}}};
constexpr std::string_view kSample = "GRCh38";
constexpr std::string_view kContig = "chr1";
constexpr u64 kWindow = 16384;

// Offsets in its archive without extensions, and in its payload.
constexpr size_t kManifestFields = 98;  // after the two names
constexpr size_t kPage = 170;
constexpr size_t kEntry = kPage + 16;
constexpr size_t kLink = 188;
constexpr size_t kFirstRecord = kLink + 16 + 24;
constexpr size_t kRecordRow = 28;

// Which bytes a defect changes. Checksums are computed afterwards, so a reader has to look behind them.
enum class Part : u8 { payload, frame, extension_table, file };

struct Defect {
  std::string_view id;
  Part part;
  size_t offset;
  u8 value;  // that the byte there gets
};

constexpr std::array<Defect, 27> kDefects = {{
    {"bad-magic", Part::file, 0, 'X'},
    {"unsupported-version", Part::file, 8, 2},
    {"root-length-overflow", Part::file, 31, 0xFF},
    {"wrong-entry-count", Part::file, 32, 2},
    {"table-offset-without-table", Part::file, 48, 1},
    {"sample-not-utf8", Part::file, 80, 0xFF},
    {"contig-of-another-tile", Part::file, kManifestFields - 1, '2'},
    {"wrong-page-count", Part::file, kManifestFields + 48, 2},
    {"unknown-codec", Part::file, kManifestFields + 64, 2},
    {"core-outside-bucket", Part::file, kEntry + 8, 103},
    {"payload-outside-file", Part::file, kEntry + 23, 0xFF},
    {"wrong-decoded-length", Part::file, kEntry + 32, 0},
    {"wrong-checksum", Part::file, kEntry + 40, 0},
    {"page-not-zero-filled", Part::file, kPage + format1::kPageBytes - 1, 1},
    {"required-extension", Part::extension_table, kPage + 48, 1},
    {"zstd-skippable-frame", Part::frame, 0, 0x50},
    {"zstd-reserved-bit", Part::frame, 4, 0x68},
    {"huge-node-count", Part::payload, 30, 0x7F},
    {"wrong-occurrence-count", Part::payload, 48, 9},
    {"anchor-past-record", Part::payload, 120, 2},
    {"edge-not-canonical", Part::payload, kLink, 6},
    {"edge-to-node-0", Part::payload, kLink + 8, 0},
    {"record-without-successors", Part::payload, kFirstRecord, 0},
    {"varint-not-minimal", Part::payload, kFirstRecord + 1, 0x84},
    {"runs-disagree-with-count", Part::payload, kFirstRecord + 3, 2},
    {"index-past-successor", Part::payload, kFirstRecord + 2, 1},
    {"endless-walk", Part::payload, kFirstRecord + (2 * kRecordRow) + 1, 2},
}};

Buffer smallest_payload() {
  const std::array<format1::NodeRow, 2> rows = {
      {{1, "A", {kRecords[0], kRecords[1]}}, {2, "C", {kRecords[2], kRecords[3]}}}};
  ByteWriter out;
  encode_payload({std::string(kSample), std::string(kContig), kCore, 0, kCore.start, {2, 0}}, rows, out);
  return out.release();
}

Buffer smallest_metadata() {
  return format::encode_metadata({.source_bytes = 1,
                                  .source_sha256 = io::Sha256().finish(),
                                  .window_size = kWindow,
                                  .encoder_version = std::string(kVersion),
                                  .implementation = std::string(format::kImplementation),
                                  .title = "Two made-up nodes"});
}

struct Extra {
  std::string_view type;  // empty for no extension
  Buffer descriptor;
};

Buffer archive_of(Codec codec, const Extra& extra, const Defect* defect = nullptr) {
  const auto spoiled = [&](Buffer bytes, std::initializer_list<Part> parts) {
    if (defect != nullptr && std::ranges::count(parts, defect->part) != 0) bytes.at(defect->offset) = defect->value;
    return bytes;
  };
  const Buffer payload = spoiled(smallest_payload(), {Part::payload});
  const Buffer stored = spoiled(format::compress(payload, codec), {Part::frame});
  std::array<format1::Manifest, 1> manifests = {
      {{std::string(kSample), std::string(kContig), kCore, 0, kWindow, 32 * kWindow, 0, 1, codec}}};
  const format1::Header header = lay_out(manifests, extra.type.empty() ? 0 : 1);
  const format1::Entry entry{kCore, {{header.data_offset, stored.size()}, payload.size(), codec, check_of(stored)}};
  std::vector<format1::Extension> extensions;
  if (const u64 size = extra.descriptor.size(); size != 0) {
    extensions.push_back(
        {std::string(extra.type), {{entry.payload.range.end(), size}, size, Codec::none, check_of(extra.descriptor)}});
  }
  ByteWriter out;
  out.raw(encode_root(header, manifests, extensions));
  format1::write_directory_page(out, 0, {&entry, 1});
  out.raw(stored);
  out.raw(extra.descriptor);
  return spoiled(out.release(), {Part::file, Part::extension_table});
}

void describe(JsonWriter& json, const ConformanceFile& file, std::string_view verdict) {
  json.field("id", file.name.substr(0, file.name.rfind('.'))).field("file", file.name).field("inputKind", "archive");
  json.field("expected", verdict).field("bytes", file.bytes.size());
  json.field("sha256", hex(io::Sha256().add(file.bytes).finish()));
}

std::string manifest_of(std::span<const ConformanceFile> sound, std::span<const ConformanceFile> damaged) {
  const format1::Query query{std::string(kSample), std::string(kContig), kCore};
  const auto tile = std::make_shared<const format1::RegionTile>(format1::decode_region_tile(smallest_payload()));
  return json_object(JsonWriter::Layout::indented, [&](JsonWriter& json) {
    json.field("schemaVersion", 1).field("archiveVersion", 1).key("query").begin_object();
    json.field("sample", query.sample).field("contig", query.contig).field("start", kCore.start);
    json.field("end", kCore.end).field("context", query.context).end_object();
    json.field("canonicalHash", hex(graph_hash(merge_tiles({tile}, query), query)));
    json.field("tileHash", hex(tile_hash(*tile))).key("fixtures").begin_array();
    for (const ConformanceFile& file : sound) json.object([&] { describe(json, file, "accept"); });
    json.end_array().key("expectedFailures").begin_array();
    for (const ConformanceFile& file : damaged) json.object([&] { describe(json, file, "reject"); });
    json.end_array();
  });
}

}  // namespace

std::vector<ConformanceFile> conformance_files() {
  const Extra unknown{"unknown-to-all--", Buffer(8, 0x2A)};
  std::vector<ConformanceFile> files{
      {"format-v1.pngr", archive_of(Codec::zstd3, {})},
      {"format-v1-metadata.pngr", archive_of(Codec::zstd3, {format::kMetadataType, smallest_metadata()})},
      {"format-v1-unknown-extension.pngr", archive_of(Codec::zstd3, unknown)}};
  for (const Codec codec : {Codec::none, Codec::zstd1, Codec::zstd6}) {
    files.push_back({text("format-v1-{}.pngr", format::codec_name(codec)), archive_of(codec, {})});
  }
  const size_t sound = files.size();
  for (const Defect& defect : kDefects) {
    const Extra extra = defect.part == Part::extension_table ? unknown : Extra();
    files.push_back({text("corrupt-{}.pngr", defect.id), archive_of(Codec::zstd3, extra, &defect)});
  }
  const Buffer whole = files.front().bytes;
  files.push_back({"corrupt-truncated-header.pngr", Buffer(whole.begin(), whole.begin() + format1::kHeaderBytes - 1)});
  files.push_back({"corrupt-truncated-payload.pngr", Buffer(whole.begin(), whole.end() - 1)});

  const std::string manifest = manifest_of(std::span(files).first(sound), std::span(files).subspan(sound));
  files.push_back({"manifest.json", Buffer(manifest.begin(), manifest.end())});
  return files;
}

}  // namespace pngr::check
