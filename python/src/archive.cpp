#include "binding.h"

namespace pngr::python {
namespace {

using namespace nb::literals;
using Names = std::vector<std::string>;

void open(Archive* self, nb::handle location, const std::optional<nb::dict>& headers, double timeout,
          std::uint64_t cache_bytes) {
  OpenSettings settings{{}, timeout, cache_bytes, check_signals, warn};
  for (const auto [name, value] : headers.value_or(nb::dict())) {
    settings.headers.push_back(nb::cast<std::string>(nb::str("{}: {}").format(name, value)));
  }
  const std::string where = path_text(location);
  without_gil([&] { new (self) Archive(where, std::move(settings)); });
}

nb::tuple pickled(const Archive& archive) {
  const OpenSettings& settings = archive.settings();
  const std::string& location = archive.location();
  return nb::make_tuple(nb::bytes(location.data(), location.size()), settings.headers, settings.timeout_seconds,
                        settings.cache_bytes);
}

void unpickle(Archive* self, const nb::tuple& state) {
  const std::string location = path_text(state[0]);
  OpenSettings settings{nb::cast<Names>(state[1]), nb::cast<double>(state[2]), nb::cast<std::uint64_t>(state[3]),
                        check_signals, warn};
  without_gil([&] { new (self) Archive(location, std::move(settings)); });
}

// One text, or any iterable of them.
Names texts_of(nb::handle given) {
  if (nb::isinstance<nb::str>(given)) return {nb::cast<std::string>(given)};
  Names texts;
  for (const nb::handle item : given) texts.push_back(nb::cast<std::string>(nb::str(item)));
  return texts;
}

QuerySettings query_settings(std::uint64_t context, nb::handle samples) {
  if (samples.is_none()) return {context};
  QuerySettings settings{context, texts_of(samples)};
  if (settings.samples.empty()) throw Error(ErrorKind::usage, "the list of samples is empty; None keeps them all");
  return settings;
}

std::vector<Location> locations_of(nb::handle intervals) {
  nb::object rows = nb::borrow(intervals);
  if (nb::hasattr(intervals, "itertuples")) rows = intervals.attr("itertuples")(false);  // a DataFrame
  std::vector<Location> locations;
  for (const nb::handle row : rows) {
    Location& location = locations.emplace_back();
    if (nb::isinstance<nb::str>(row) || nb::len(row) < 3 || !nb::try_cast(row[1], location.start) ||
        !nb::try_cast(row[2], location.end)) {
      throw Error(ErrorKind::usage, "interval " + std::to_string(locations.size() - 1) +
                                        " is not (name, start, end) with whole numbers from 0");
    }
    location.name = nb::cast<std::string>(nb::str(nb::object(row[0])));
  }
  return locations;
}

nb::dict lift(const Archive& archive, nb::handle intervals, std::uint64_t context, nb::handle samples,
              unsigned threads) {
  const std::vector<Location> locations = locations_of(intervals);
  const QuerySettings settings = query_settings(context, samples);
  const Liftover lifted = without_gil([&] { return archive.lift(locations, settings, threads); });
  const nb::list names(column(lifted.names, std::identity()));
  nb::dict table;
  table["source"] = column(lifted.rows, &Lifted::source);
  table["name"] = column(lifted.rows, [&](const Lifted& row) { return nb::object(names[row.name]); });
  table["start"] = column(lifted.rows, &Lifted::start);
  table["end"] = column(lifted.rows, &Lifted::end);
  table["strand"] = column(lifted.rows, &Lifted::strand);
  return table;
}

void save(const Archive& archive, nb::handle regions, nb::handle path, const std::string& to, std::uint64_t context,
          nb::handle samples, bool collapse, bool p_lines, bool node_ids, unsigned threads) {
  const Names typed = texts_of(regions);
  const std::string name = path_text(path);
  const QuerySettings settings = query_settings(context, samples);
  without_gil([&] { archive.save(typed, name, {to, collapse, p_lines, node_ids, threads}, settings); });
}

nb::dict search(const Archive& archive, const std::string& name, bool prefix) {
  const std::vector<Gene> genes = without_gil([&] { return archive.search(name, prefix); });
  nb::dict table = location_table(genes);
  table["strand"] = column(genes, &Gene::strand);
  table["gene"] = column(genes, &Gene::gene);
  table["id"] = column(genes, &Gene::id);
  table["type"] = column(genes, &Gene::type);
  return table;
}

nb::dict paths(const Archive& archive) {
  nb::dict table = haplotype_table(without_gil([&] { return archive.paths(); }));
  nb::del(table["strand"]);
  return table;
}

nb::dict summary(const Archive& archive, const std::string& region, std::uint64_t bins) {
  const Summary found = without_gil([&] { return archive.summary(region, bins); });
  nb::dict table = location_table(found.bins);
  for (size_t counter = 0; counter < found.counters.size(); ++counter) {
    table[found.counters[counter].c_str()] = column(found.bins, [&](const Location& bin) {
      return found.values[(static_cast<size_t>(&bin - found.bins.data()) * found.counters.size()) + counter];
    });
  }
  return table;
}

}  // namespace

void bind_archive(nb::module_& module) {
  const OpenSettings usual;
  const std::uint64_t context = QuerySettings().context;
  nb::class_<Archive>(module, "Archive",
                      "An archive on a disk or a web host. Threads may share it, and it can be pickled.")
      .def("__init__", open, "location"_a, nb::kw_only(), "headers"_a = nb::none(), "timeout"_a = usual.timeout_seconds,
           "cache_bytes"_a = usual.cache_bytes, "Opens a path, or an http or https URL, and reads its first 16 KiB.")
      .def_prop_ro("format", &Archive::format, "1 or 2.")
      .def(
          "query",
          [](const Archive& archive, const std::string& region, std::uint64_t bases, nb::handle samples) {
            const QuerySettings settings = query_settings(bases, samples);
            return without_gil([&] { return archive.query(region, settings); });
          },
          "region"_a, nb::kw_only(), "context"_a = context, "samples"_a = nb::none(),
          "Answers 'NAME:START-END' (0-based, half-open), a path's name or a gene.")
      .def("liftover", lift, "intervals"_a, nb::kw_only(), "context"_a = context, "samples"_a = nb::none(),
           "threads"_a = 1,
           "A table of where each (name, start, end) lies on every haplotype; `source` is the interval's place.")
      .def("save", save, "regions"_a, "path"_a, "to"_a = "", nb::kw_only(), "context"_a = context,
           "samples"_a = nb::none(), "collapse"_a = false, "p_lines"_a = false, "node_ids"_a = false, "threads"_a = 1,
           "Streams any number of regions to one file, as `pngr query` does.")
      .def("search", search, "name"_a, nb::kw_only(), "prefix"_a = false,
           "A table of the genes with this id, name or alias, in any letter case.")
      .def("paths", paths, "A table of every path that can be queried.")
      .def("summary", summary, "region"_a, nb::kw_only(), "bins"_a = 512,
           "A table of counters along a reference, in at most so many bins. Reads no tile.")
      .def("clear_caches", &Archive::clear_caches, "Frees the tiles and pages that earlier queries read.")
      .def("__getstate__", pickled)
      .def("__setstate__", unpickle);
}

}  // namespace pngr::python
