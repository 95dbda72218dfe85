#include "encoder/annotations.h"
#include "encoder/format2_writer.h"
#include "encoder/merge_parts.h"
#include "unpack/node_list.h"
#include "unpack/tile_sweep.h"

namespace pngr::encoder {
namespace {

using format2::Coverage;

constexpr NodeId kEndOfIds = u64{1} << 62;

struct Part {
  format2::Root root;
  PathId first_path = 0;
  u64 node_shift = 0;

  [[nodiscard]] Interval nodes() const noexcept { return {root.first_node + node_shift, root.end_node + node_shift}; }
};

void add_new(std::vector<std::string>& names, std::span<const std::string> more) {
  for (const std::string& name : more) {
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  }
}

// The packed spans of each of a part's paths.
std::vector<Buffer> read_spans(reader::Format2Reader& archive) {
  const format2::Root& root = archive.root();
  std::vector<Buffer> spans(root.path_count);
  std::vector<reader::Want> wants;
  for (const format2::PageTable* table : {&root.directory, &root.names}) {
    for (u32 page = 0; page < table->size(); ++page) {
      wants.push_back(
          {{root.data_offset + table->page(page).offset, table->page(page).length}, reader::Layer::directory});
    }
  }
  archive.session().prefetch(wants);
  for (const format2::Reference& reference : root.references) {
    std::vector<format2::TileSpan> own;
    for (u32 page = 0; page < ceil_div(reference.info.length, root.directory.unit); ++page) {
      const auto found = archive.directory_page(reference, reference.first_page + page);
      own.insert(own.end(), found->spans.begin(), found->spans.end());
    }
    sort_unique(own);
    spans[reference.path] = format2::pack_spans(own, format2::kExactGrain);
  }
  for (u32 number = 0; number < root.names.size(); ++number) {
    const auto page = archive.name_page(number);
    for (size_t i = 0; i < page->ids.size(); ++i) spans[page->ids[i]] = page->spans[i];
  }
  if (std::ranges::any_of(spans, &Buffer::empty)) corrupt("its indexes lack a path; `pngr validate` lists all damage");
  return spans;
}

// All of a part but its tiles.
struct PartIndex {
  format2::Root root;
  std::vector<PathInfo> paths;
  std::vector<Buffer> spans;
  PartExtras extras;
};

PartIndex read_index(const MergeOptions& options, size_t part) {
  PartIndex index;
  with_part(options, part, [&](reader::Session& session) {
    reader::Format2Reader archive(session);
    const format2::Root& root = index.root = archive.root();
    index.paths = archive.all_paths();
    index.spans = read_spans(archive);
    index.extras = read_extras(session, root.references.size());
  });
  return index;
}

class Merger {
 public:
  Merger(const MergeOptions& options, io::OutputFile& out, Progress& progress)
      : options_(options), progress_(progress), writer_(out, options.threads) {}

  MergeSummary run() {
    progress_.phase("reading_indexes", options_.parts.size(), "parts");
    io::pipeline(
        options_.parts.size(), options_.threads, size_t{2} * options_.threads,
        [&](size_t part, unsigned) { return read_index(options_, part); },
        [&](size_t, PartIndex index) { add_index(std::move(index)); });
    refuse_shared_paths();
    refuse_shared_nodes();
    shift_nodes();
    const std::optional<format::GeneSet> genes = merged_genes(options_, extras_, references(), progress_);
    progress_.phase("copying_tiles", tile_count_, "tiles");
    for (size_t part = 0; part < parts_.size(); ++part) copy_tiles(part);

    progress_.phase("writer_finalization", 0, "");
    writer_.list_references();
    if (genes) writer_.root.sections = write_gene_sections(*genes, writer_);
    writer_.add_summaries(tracks());
    if (const auto metadata = merged_metadata(options_, extras_, genes)) {
      writer_.add_section(format::kMetadataType, format::encode_metadata(*metadata), format::Codec::zstd3);
    }
    const Summary summary = writer_.finish();
    return {2, summary.tiles, summary.archive_bytes};
  }

 private:
  void add_index(PartIndex index) {
    const format2::Root& own = index.root;
    const std::string& name = extras_.emplace_back(std::move(index.extras)).name;
    if (tile_count_ + own.tile_count >= UINT32_MAX || writer_.paths.size() + own.path_count >= UINT32_MAX) {
      fail(ErrorKind::limit, "{}: with it, the archive would have 2^32 tiles or paths", name);
    }
    parts_.push_back({own, static_cast<PathId>(writer_.paths.size())});
    writer_.paths.insert(writer_.paths.end(), std::move_iterator(index.paths.begin()),
                         std::move_iterator(index.paths.end()));
    at_place([&] { return name; },
             [&] {
               for (const Buffer& spans : index.spans)
                 writer_.spans.push_back(format2::shift_spans(spans, static_cast<TileId>(tile_count_)));
             });
    tile_count_ += own.tile_count;
    for (const format2::Section& section : own.sections) note_if_unknown(name, section.type, progress_);

    format2::Root& root = writer_.root;
    root.window_size = std::max(root.window_size, own.window_size);
    root.node_count += own.node_count;
    root.base_count += own.base_count;
    root.coverage = std::max(root.coverage, own.coverage);
    add_new(root.reference_samples, own.reference_samples);
    add_new(root.tagged_samples, own.tagged_samples);
    std::ranges::stable_partition(root.reference_samples,
                                  [](const std::string& sample) { return sample != kGenericSample; });
    progress_.advance(1);
  }

  void refuse_shared_paths() const {
    std::vector<Claim> claims;
    claims.reserve(writer_.paths.size());
    for (size_t part = 0; part < parts_.size(); ++part) {
      for (const PathInfo& path :
           std::span(writer_.paths).subspan(parts_[part].first_path, parts_[part].root.path_count)) {
        claims.push_back({path.name(), path.interval(), part, path.sense != PathSense::haplotype});
      }
    }
    refuse_overlaps(std::move(claims), extras_);
  }

  // Runs `work` on the tiles of a part, which must still be the archive that was read at first.
  void with_tiles(size_t part, const std::function<void(unpack::TileSweep&)>& work) const {
    with_part(options_, part, [&](reader::Session& session) {
      reader::Format2Reader archive(session);
      if (archive.root().salt != parts_[part].root.salt) {
        fail(ErrorKind::changed, "{}: it changed during the merge; run again once it is complete", extras_[part].name);
      }
      Progress silent;
      unpack::TileSweep sweep(archive, options_.threads, silent);
      work(sweep);
    });
  }

  // Whole components of one source that share no path share no node. Regions can, which only their tiles show.
  void refuse_shared_nodes() const {
    for (size_t left = 0; left < parts_.size(); ++left) {
      for (size_t right = left + 1; right < parts_.size(); ++right) {
        const bool components =
            parts_[left].root.coverage == Coverage::components && parts_[right].root.coverage == Coverage::components;
        if (components || !parts_[left].nodes().overlaps(parts_[right].nodes())) continue;
        if (extras_[left].has_source_of(extras_[right])) compare_nodes(left, right);
      }
    }
  }

  void compare_nodes(size_t left, size_t right) const {
    unpack::NodeList nodes(options_.output.parent_path());
    for (const size_t part : {left, right}) {
      with_tiles(part, [&](unpack::TileSweep& sweep) {
        sweep.run(
            "",
            [&](const format2::TileRef& ref, Bytes stored, unsigned) {
              return unpack::NodeList::pack(sweep.decode(ref, stored), false);
            },
            [&](const format2::TileRef&, const Buffer& packed) { nodes.add(packed); });
      });
    }
    at_place(
        [&] {
          return text("{} and {} overlap; encode one region that holds both", extras_[left].name, extras_[right].name);
        },
        [&] { nodes.for_each([](const unpack::ListedNode&) {}); });
  }

  // Parts of one source move together. A source keeps its ids unless an earlier one that keeps its own may use them.
  void shift_nodes() {
    std::vector<std::vector<size_t>> sources;
    for (size_t part = 0; part < parts_.size(); ++part) {
      if (parts_[part].nodes().empty()) continue;
      const auto found = std::ranges::find_if(
          sources, [&](const auto& group) { return extras_[group[0]].has_source_of(extras_[part]); });
      (found == sources.end() ? sources.emplace_back() : *found).push_back(part);
    }
    std::vector<Interval> kept;
    std::erase_if(sources, [&](const std::vector<size_t>& group) {
      for (const size_t part : group) {
        if (std::ranges::any_of(kept, [&](Interval ids) { return ids.overlaps(parts_[part].nodes()); })) return false;
      }
      for (const size_t part : group) kept.push_back(parts_[part].nodes());
      return true;
    });
    if (kept.empty()) return;
    format2::Root& root = writer_.root;
    root.first_node = std::ranges::min(kept, {}, &Interval::start).start;
    root.end_node = std::ranges::max(kept, {}, &Interval::end).end;
    for (const std::vector<size_t>& group : sources) {
      const size_t lowest = std::ranges::min(group, {}, [&](size_t part) { return parts_[part].root.first_node; });
      const u64 shift = root.end_node - parts_[lowest].root.first_node;
      for (const size_t part : group) {
        if (parts_[part].root.end_node > kEndOfIds - std::min(shift, kEndOfIds))
          fail(ErrorKind::limit, "node ids would pass 2^62");
        parts_[part].node_shift = shift;
        root.end_node = std::max(root.end_node, parts_[part].nodes().end);
        progress_.note(text("{}: its node ids lie among those of another graph, so {} was added to each.",
                            extras_[part].name, shift));
      }
    }
  }

  void copy_tiles(size_t part) {
    with_tiles(part, [&](unpack::TileSweep& sweep) {
      const auto check = [&](const format2::TileRef& ref, Bytes stored, unsigned) {
        sweep.archive().explain_tile(ref, [&] { format::verify_check(stored, ref.check); });
        return stored;
      };
      sweep.run("", check, [&](format2::TileRef ref, Bytes stored) {
        ref.first_path += parts_[part].first_path;
        ref.end_path += parts_[part].first_path;
        ref.node_shift += parts_[part].node_shift;
        writer_.add_tile(stored, ref, false);  // the spans from its directory already name the tiles that overflow
        progress_.advance(1);
      });
    });
  }

  // What new annotations are placed on.
  [[nodiscard]] std::vector<PathInfo> references() const {
    std::vector<PathInfo> found;
    if (options_.annotations.file.empty()) return found;
    for (const std::string& sample : writer_.root.reference_samples) {
      std::ranges::copy_if(writer_.paths, std::back_inserter(found), [&](const PathInfo& path) {
        return path.sense != PathSense::haplotype && path.sample == sample;
      });
    }
    return found;
  }

  [[nodiscard]] std::vector<format::SummaryTrack> tracks() const {
    std::map<PathId, const PartTrack*> by_path;
    for (size_t part = 0; part < parts_.size(); ++part) {
      const std::vector<format2::Reference>& listed = parts_[part].root.references;
      for (size_t i = 0; i < listed.size(); ++i)
        by_path[parts_[part].first_path + listed[i].path] = &extras_[part].tracks[i];
    }
    const PartTrack none;
    std::vector<std::pair<Interval, const PartTrack*>> wanted;
    wanted.reserve(writer_.root.references.size());
    for (const format2::Reference& reference : writer_.root.references) {
      wanted.emplace_back(reference.info.interval(), by_path.try_emplace(reference.path, &none).first->second);
    }
    return merged_tracks(wanted);
  }

  const MergeOptions& options_;
  Progress& progress_;
  Format2Writer writer_;
  std::vector<Part> parts_;
  std::vector<PartExtras> extras_;
  u64 tile_count_ = 0;
};

}  // namespace

MergeSummary merge_format2(const MergeOptions& options, io::OutputFile& out, Progress& progress) {
  return Merger(options, out, progress).run();
}

}  // namespace pngr::encoder
