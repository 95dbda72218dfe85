#include "format2/root.h"

#include "base/fail.h"
#include "format2/path_list.h"

namespace pngr::format2 {
namespace {

constexpr u32 kVersion = 2;
constexpr size_t kFrontCheckAt = 64;
constexpr u8 kRequiredSection = 1;
constexpr u32 kMaxPages = 1U << 22;
constexpr u32 kMaxNames = 1U << 20;  // of samples and of sections

enum RootColumn : u8 { kPathIds = kPathColumns, kFacts, kPageSizes, kRootColumnCount };

// Of all the front but the check itself.
Check front_check(Bytes front) {
  return Blake3().add(front.first(kFrontCheckAt)).add(front.subspan(kHeaderSize)).check();
}

void write_names(std::span<const std::string> names, ByteWriter& out) {
  out.varint(names.size());
  for (const std::string& name : names) out.short_text(name);
}

std::vector<std::string> read_names(ByteReader& in) {
  std::vector<std::string> names(in.fitting(in.varint32(kMaxNames)));
  for (std::string& name : names) name = in.short_text();
  return names;
}

void write_table(const PageTable& table, ByteWriter& facts, ByteWriter& sizes) {
  facts.varint(table.unit);
  facts.varint(table.starts[0]);
  facts.varint(table.size());
  for (u32 page = 0; page < table.size(); ++page) sizes.varint(table.page(page).length);
}

PageTable read_table(ByteReader& facts, ByteReader& sizes, u64 data_size) {
  PageTable table{facts.varint(), {facts.varint()}};
  for (size_t left = sizes.fitting(facts.varint32(kMaxPages)); left != 0; --left) {
    table.starts.push_back(checked_add(table.starts.back(), sizes.varint()));
  }
  if (table.unit == 0 || table.starts.back() > data_size) corrupt("a table of pages lies outside the data");
  return table;
}

void write_section(const Section& section, ByteWriter& out) {
  out.short_text(section.type);
  out.byte(0);
  out.byte(static_cast<u8>(section.descriptor.codec));
  out.varint(section.descriptor.range.offset);
  out.varint(section.descriptor.range.length);
  out.varint(section.descriptor.decoded_length);
  out.raw(section.descriptor.check);
}

Section read_section(ByteReader& in, u64 data_size) {
  Section section{std::string(in.short_text()), {}};
  if (in.varint32(kRequiredSection) == kRequiredSection) {
    fail(ErrorKind::unsupported, "it needs the section \"{}\", which this pngr does not know. Upgrade pngr.",
         section.type);
  }
  section.descriptor.codec = format::codec_from_byte(in.byte());
  section.descriptor.range = {in.varint(), in.varint()};
  section.descriptor.decoded_length = in.varint();
  section.descriptor.check = in.array<sizeof(Check)>();
  if (!ByteRange{0, data_size}.holds(section.descriptor.range)) corrupt("a section lies outside the data");
  return section;
}

void read_references(Columns& in, Root& root) {
  u64 next_id = 0;
  u64 pages = 0;
  for (PathInfo& info : read_paths(in)) {
    const u64 id = next_id + in[kPathIds].varint32();
    if (id >= root.path_count || pages > kMaxPages) corrupt("a reference is not among the paths");
    const u64 own_pages = ceil_div(info.length, root.directory.unit);
    root.references.push_back({static_cast<PathId>(id), std::move(info), static_cast<u32>(pages)});
    next_id = id + 1;
    pages += own_pages;
  }
  if (pages != root.directory.size() || ceil_div(root.path_count, root.catalog.unit) != root.catalog.size() ||
      ceil_div(root.tile_count, root.tiles.unit) != root.tiles.size()) {
    corrupt("its tables do not have the pages that its counts call for");
  }
}

}  // namespace

const Section* Root::section(std::string_view type) const noexcept {
  const auto found = std::ranges::find(sections, type, &Section::type);
  return found == sections.end() ? nullptr : &*found;
}

size_t Root::memory() const noexcept {
  return heap_bytes(references, sections, directory.starts, catalog.starts, tiles.starts, names.starts);
}

Buffer encode_front(const Header& header, Bytes root) {
  ByteWriter out;
  out.raw(kMagic);
  out.word32(kVersion);
  out.word32(0);
  for (const u64 value : {header.file_size, header.data_offset, header.root.offset, header.root.length}) {
    out.word64(value);
  }
  out.raw(header.root_check);
  out.zeros(sizeof(Check));
  if (header.root.offset < header.data_offset) out.raw(root);
  out.zeros(static_cast<size_t>(header.data_offset) - out.size());
  Buffer front = out.release();
  std::ranges::copy(front_check(front), front.begin() + kFrontCheckAt);
  return front;
}

Header decode_header(Bytes head) {
  ByteReader in(head);
  if (as_text(in.take(kMagic.size())) != kMagic) corrupt("it does not start with {}", kMagic);
  if (const u32 version = in.word32(); version != kVersion) {
    fail(ErrorKind::unsupported, "it has format version {}, and this pngr reads 1 and 2. Upgrade pngr.", version);
  }
  in.expect_zeros(4);
  const Header header{in.word64(), in.word64(), {in.word64(), in.word64()}, in.array<sizeof(Check)>()};
  const auto check = in.array<sizeof(Check)>();
  if (header.data_offset < kHeaderSize || header.data_offset > std::min<u64>(head.size(), kMaxFrontSize)) {
    corrupt("it puts the data at byte {}, but {} bytes were read", header.data_offset, head.size());
  }
  if (front_check(head.first(static_cast<size_t>(header.data_offset))) != check) corrupt("its checksum does not match");
  const bool in_front = header.root.offset == kHeaderSize && header.root.length <= header.data_offset - kHeaderSize;
  const bool at_end = header.root.offset >= header.data_offset && header.root.offset <= header.file_size &&
                      header.root.length == header.file_size - header.root.offset;
  if (header.data_offset > header.file_size || (!in_front && !at_end)) corrupt("it misplaces the root");
  return header;
}

Buffer encode_root(const Root& root) {
  std::array<ByteWriter, kRootColumnCount> columns;
  PathId next_id = 0;
  for (const Reference& reference : root.references) {
    write_path(reference.info, columns);
    columns[kPathIds].varint(reference.path - next_id);
    next_id = reference.path + 1;
  }
  ByteWriter& facts = columns[kFacts];
  for (const u64 value :
       {root.window_size, u64{root.tile_count}, u64{root.path_count}, root.node_count, root.base_count}) {
    facts.varint(value);
  }
  write_names(root.reference_samples, facts);
  write_names(root.tagged_samples, facts);
  facts.raw(root.salt);
  for (const PageTable* table : {&root.directory, &root.catalog, &root.tiles, &root.names}) {
    write_table(*table, facts, columns[kPageSizes]);
  }
  facts.varint(root.sections.size());
  for (const Section& section : root.sections) write_section(section, facts);
  facts.varint(root.first_node);
  facts.varint(root.end_node - root.first_node);
  facts.byte(static_cast<u8>(root.coverage));
  return pack_columns(columns, static_cast<int>(format::Codec::zstd6));
}

Root decode_root(Bytes stored, const Header& header) {
  format::verify_check(stored, header.root_check);
  Columns in(stored, kRootColumnCount, kMaxFrameContent);
  ByteReader& facts = in[kFacts];
  const bool in_front = header.root.offset < header.data_offset;
  Root root{.data_offset = header.data_offset,
            .data_size = (in_front ? header.file_size : header.root.offset) - header.data_offset,
            .window_size = facts.varint(),
            .tile_count = facts.varint32(UINT32_MAX - 1),
            .path_count = facts.varint32(UINT32_MAX - 1),
            .node_count = facts.varint(),
            .base_count = facts.varint(),
            .reference_samples = read_names(facts),
            .tagged_samples = read_names(facts),
            .salt = facts.array<sizeof(Check)>()};
  for (PageTable* table : {&root.directory, &root.catalog, &root.tiles, &root.names}) {
    *table = read_table(facts, in[kPageSizes], root.data_size);
  }
  for (u32 left = facts.varint32(kMaxNames); left != 0; --left) {
    root.sections.push_back(read_section(facts, root.data_size));
  }
  root.first_node = facts.varint();
  root.end_node = checked_add(root.first_node, facts.varint());
  root.coverage = static_cast<Coverage>(facts.varint32(static_cast<u32>(Coverage::region)));
  read_references(in, root);
  in.expect_end();
  return root;
}

}  // namespace pngr::format2
