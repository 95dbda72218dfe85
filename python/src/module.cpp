#include <chrono>
#include <system_error>

#include "base/version.h"
#include "binding.h"

namespace pngr::python {

nb::str to_str(std::string_view text) {
  PyObject* const made = PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "surrogateescape");
  if (made == nullptr) throw nb::python_error();
  return nb::steal<nb::str>(made);
}

std::string path_text(nb::handle path) {
  const auto bytes = nb::cast<nb::bytes>(nb::module_::import_("os").attr("fsencode")(path));
  std::string text(bytes.c_str(), bytes.size());
  if (text.find('\0') != std::string::npos) throw nb::value_error("a path cannot hold a null byte");
  return text;
}

// Taking the GIL can wait for other threads, so a query does it only every 50 ms.
void check_signals() {
  using Clock = std::chrono::steady_clock;
  thread_local Clock::time_point next;
  if (Clock::now() < next) return;
  const nb::gil_scoped_acquire held;
  next = Clock::now() + std::chrono::milliseconds(50);
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

void warn(std::string_view sentence) {
  const nb::gil_scoped_acquire held;
  nb::module_::import_("warnings").attr("warn")(to_str(sentence), nb::module_::import_("pngr.errors").attr("Note"));
}

nb::dict haplotype_table(const std::vector<Haplotype>& rows) {
  nb::dict table = location_table(rows);
  table["strand"] = column(rows, &Haplotype::strand);
  table["sample"] = column(rows, &Haplotype::sample);
  table["haplotype"] = column(rows, &Haplotype::haplotype);
  table["contig"] = column(rows, &Haplotype::contig);
  return table;
}

namespace {

const char* exception_name(const Error& error) {
  switch (error.kind()) {
    case ErrorKind::usage:
      return "UsageError";
    case ErrorKind::not_found:
      return "NotFoundError";
    case ErrorKind::corrupt:
      return "CorruptError";
    case ErrorKind::unsupported:
      return "UnsupportedError";
    case ErrorKind::limit:
      return "LimitError";
    case ErrorKind::http:
      return "HttpError";
    case ErrorKind::changed:
      return "ChangedError";
    case ErrorKind::io:
    case ErrorKind::cancelled:
      break;
  }
  const bool missing =
      std::string_view(error.what()).find(std::generic_category().message(ENOENT)) != std::string_view::npos;
  return missing ? "MissingFileError" : "FileError";
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const nb::object type = nb::module_::import_("pngr.errors").attr(exception_name(error));
    PyErr_SetObject(type.ptr(), to_str(error.what()).ptr());
  }
}

}  // namespace
}  // namespace pngr::python

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param): the macro's own parameter
  using namespace pngr::python;
  nb::set_leak_warnings(false);  // a notebook ends with its objects alive
  nb::register_exception_translator(translate);
  module.attr("__version__") = to_str(pngr::kVersion);
  bind_region(module);
  bind_archive(module);
  bind_encode(module);
}
