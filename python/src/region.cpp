#include <numeric>

#include "binding.h"

namespace pngr::python {
namespace {

using namespace nb::literals;

// One of a region's haplotypes, which spells its sequence on demand.
struct Row {
  Region region;
  size_t index;

  [[nodiscard]] const Haplotype& get() const { return region.haplotypes()[index]; }
};

nb::str location_text(const Location& location) {
  return to_str(location.name + ':' + std::to_string(location.start) + '-' + std::to_string(location.end));
}

nb::str region_text(const Region& region, const TextSettings& settings) {
  std::string text;
  without_gil([&] { region.write([&](std::string_view chunk) { text += chunk; }, settings); });
  return to_str(text);
}

template <class Owner, class T>
auto view_of(std::vector<T> Owner::* field, size_t width = 0) {
  return [=](nb::pointer_and_handle<Owner> owner) {
    const std::vector<T>& items = owner.p->*field;
    return width == 0 ? array_view(items.data(), {items.size()}, owner.h)
                      : array_view(items.data(), {items.size() / width, width}, owner.h);
  };
}

void bind_haplotype(nb::module_& module) {
  nb::class_<Row>(module, "Haplotype", "Where one path holds a region. Coordinates are 0-based and half-open.")
      .def_prop_ro(
          "name", [](const Row& row) { return to_str(row.get().name); }, "sample#haplotype#contig")
      .def_prop_ro(
          "sample", [](const Row& row) { return to_str(row.get().sample); }, "The first part of the name.")
      .def_prop_ro(
          "haplotype", [](const Row& row) { return row.get().haplotype; }, "Its number in the sample.")
      .def_prop_ro(
          "contig", [](const Row& row) { return to_str(row.get().contig); }, "The last part of the name.")
      .def_prop_ro(
          "start", [](const Row& row) { return row.get().start; }, "The first base, on its own contig.")
      .def_prop_ro(
          "end", [](const Row& row) { return row.get().end; }, "The base after the last.")
      .def_prop_ro(
          "strand", [](const Row& row) { return row.get().strand; }, "'-' if it runs against the queried path.")
      .def_prop_ro(
          "sequence",
          [](const Row& row) { return to_str(without_gil([&] { return row.region.sequence(row.index); })); },
          "Its bases, in the direction of the queried path.")
      .def("__repr__", [](const Row& row) {
        return nb::str("<Haplotype {} {}>").format(location_text(row.get()), row.get().strand);
      });
}

void bind_graph(nb::module_& module) {
  nb::class_<Graph>(module, "Graph", "Read-only arrays. A step is a node's id, negative if it is read in reverse.")
      .def_prop_ro("node_ids", view_of(&Graph::node_ids), "The nodes of the passes.")
      .def_prop_ro(
          "segments", [](const Graph& graph) { return column(graph.segments, std::identity()); },
          "The input's name for each node.")
      .def_prop_ro(
          "sequence",
          [](nb::pointer_and_handle<Graph> graph) {
            const std::string& bases = graph.p->sequence;
            return array_view(reinterpret_cast<const std::uint8_t*>(bases.data()), {bases.size()}, graph.h);
          },
          "The letters of all nodes, end to end.")
      .def_prop_ro("sequence_offsets", view_of(&Graph::sequence_offsets), "Where each node starts, and the last ends.")
      .def_prop_ro("links", view_of(&Graph::links, 2), "A row of two steps for each link.")
      .def_prop_ro("steps", view_of(&Graph::steps), "The steps of all walks, each in its own path's direction.")
      .def_prop_ro("walk_offsets", view_of(&Graph::walk_offsets), "Where each walk starts, and the last ends.")
      .def(
          "walks", [](const Graph& graph) { return haplotype_table(graph.walks); },
          "A table with a row for each walk.");
}

nb::dict variant_table(const Variants& variants) {
  const std::vector<Variant>& sites = variants.sites;
  const auto rest = [](const auto& items) { return nb::tuple(nb::cast(std::vector(items.begin() + 1, items.end()))); };
  nb::dict table;
  table["contig"] = column(sites, [contig = to_str(variants.contig)](const Variant&) { return contig; });
  table["start"] = column(sites, &Variant::start);
  table["end"] = column(sites, &Variant::end);
  table["ref"] = column(sites, [](const Variant& site) { return site.alleles.front(); });
  table["alt"] = column(sites, [&](const Variant& site) { return rest(site.alleles); });
  table["ac"] = column(sites, [&](const Variant& site) { return rest(site.counts); });
  table["an"] = column(sites, [](const Variant& site) { return std::reduce(site.counts.begin(), site.counts.end()); });
  return table;
}

void bind_variants(nb::module_& module) {
  nb::class_<Variants>(module, "Variants", "The sites of a region, as its VCF has them.")
      .def("__len__", [](const Variants& variants) { return variants.sites.size(); })
      .def("table", variant_table, "A row for each site: contig, start (POS less 1), end, ref, alt, ac and an.")
      .def_prop_ro(
          "haplotypes", [](const Variants& variants) { return column(variants.haplotypes, std::identity()); },
          "sample#haplotype, for each column of `genotypes`.")
      .def_prop_ro(
          "genotypes",
          [](nb::pointer_and_handle<Variants> own) {
            return array_view(own.p->genotypes.data(), {own.p->sites.size(), own.p->haplotypes.size()}, own.h);
          },
          "Alleles by site and haplotype: -1 where it does not cross the site, -2 where its copies differ.")
      .def_prop_ro("copies", view_of(&Variants::copies, 3),
                   "Site, haplotype and allele, for each of several crossings by one haplotype.");
}

std::vector<Row> rows_of(const Region& region) {
  std::vector<Row> rows;
  const size_t count = region.haplotypes().size();
  rows.reserve(count);
  for (size_t index = 0; index < count; ++index) rows.push_back({region, index});
  return rows;
}

nb::dict region_table(const Region& region, bool sequences) {
  nb::dict table = haplotype_table(region.haplotypes());
  if (!sequences) return table;
  table["sequence"] =
      column(rows_of(region), [&](const Row& row) { return without_gil([&] { return region.sequence(row.index); }); });
  return table;
}

}  // namespace

void bind_region(nb::module_& module) {
  bind_haplotype(module);
  bind_graph(module);
  bind_variants(module);
  const auto released = nb::call_guard<nb::gil_scoped_release>();
  nb::class_<Region>(module, "Region", "The answer to one query. Jupyter shows it as a figure.")
      .def_prop_ro(
          "name", [](const Region& region) { return to_str(region.location().name); }, "The queried path.")
      .def_prop_ro(
          "start", [](const Region& region) { return region.location().start; }, "The first base, from 0.")
      .def_prop_ro(
          "end", [](const Region& region) { return region.location().end; }, "The base after the last.")
      .def_prop_ro(
          "gaps",
          [](const Region& region) {
            return column(region.gaps(), [](const Location& gap) { return nb::make_tuple(gap.start, gap.end); });
          },
          "(start, end) of each part that the queried path does not cover.")
      .def_prop_ro("haplotypes", rows_of, "The queried path first, and then the others by name.")
      .def("table", region_table, nb::kw_only(), "sequences"_a = false, "The haplotypes as a table.")
      .def("graph", &Region::graph, released, "The nodes, links and walks, as NumPy arrays.")
      .def("variants", &Region::variants, released, "The sites, with a genotype matrix.")
      .def(
          "text",
          [](const Region& region, const std::string& to, bool collapse, bool p_lines, bool node_ids) {
            return region_text(region, {to, collapse, p_lines, node_ids});
          },
          "to"_a, nb::kw_only(), "collapse"_a = false, "p_lines"_a = false, "node_ids"_a = false,
          "The region as 'gfa', 'fasta', 'bed', 'vcf', 'json' or 'svg'.")
      .def(
          "save",
          [](const Region& region, nb::handle path, const std::string& to, bool collapse, bool p_lines, bool node_ids) {
            const std::string name = path_text(path);
            without_gil([&] { region.save(name, {to, collapse, p_lines, node_ids}); });
          },
          "path"_a, "to"_a = "", nb::kw_only(), "collapse"_a = false, "p_lines"_a = false, "node_ids"_a = false,
          "Streams that text to a file, by default in the format of its extension. A '.gz' name gets BGZF.")
      .def("_repr_svg_", [](const Region& region) { return region_text(region, {"svg"}); })
      .def("__repr__",
           [](const Region& region) { return nb::str("<Region {}>").format(location_text(region.location())); });
}

}  // namespace pngr::python
