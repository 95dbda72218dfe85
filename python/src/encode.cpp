#include "pngr/encode.h"

#include "binding.h"

namespace pngr::python {
namespace {

using namespace nb::literals;
using Number = std::optional<std::uint64_t>;
using Text = std::optional<std::string>;

void encode_graph(nb::handle source, nb::handle archive, unsigned format, bool force, const Text& sample,
                  std::optional<std::uint32_t> reference_haplotype, const Text& contig, Number start, Number end,
                  nb::handle annotations, const Text& annotation_sample, Number window_size, bool path_membership,
                  const std::string& title, nb::handle scratch_dir, unsigned threads, nb::handle progress) {
  const auto optional_path = [](nb::handle path) { return path.is_none() ? std::string() : path_text(path); };
  const auto report = [progress](std::string_view phase, std::uint64_t done, std::uint64_t total) {
    const nb::gil_scoped_acquire held;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    if (!progress.is_none()) progress(to_str(phase), done, total);
  };
  const EncodeSettings settings{format,
                                force,
                                sample,
                                reference_haplotype,
                                contig,
                                start,
                                end,
                                optional_path(annotations),
                                annotation_sample,
                                window_size,
                                path_membership,
                                title,
                                optional_path(scratch_dir),
                                threads,
                                report,
                                warn};
  const std::string input = path_text(source);
  const std::string output = path_text(archive);
  without_gil([&] { encode(input, output, settings); });
}

}  // namespace

void bind_encode(nb::module_& module) {
  module.def("encode", encode_graph, "source"_a, "archive"_a, nb::kw_only(), "format"_a = 2, "force"_a = false,
             "sample"_a = nb::none(), "reference_haplotype"_a = nb::none(), "contig"_a = nb::none(),
             "start"_a = nb::none(), "end"_a = nb::none(), "annotations"_a = nb::none(),
             "annotation_sample"_a = nb::none(), "window_size"_a = nb::none(), "path_membership"_a = false,
             "title"_a = "", "scratch_dir"_a = nb::none(), "threads"_a = 0, "progress"_a = nb::none(),
             "Packs a GBZ or a GFA into an archive, with the options of `pngr encode`.\n\n"
             "`progress(phase, done, total)` is called on this thread; `total` is 0 if it is not known. An exception\n"
             "from it, like Ctrl-C, stops the work and leaves no file.");
}

}  // namespace pngr::python
