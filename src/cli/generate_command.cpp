#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/manual.h"
#include "io/text_output.h"

namespace pngr::cli {

void add_generate(Command& pngr) {
  struct Options {
    std::string (*generate)(const Command&) = nullptr;
    io::Path output;
  };
  Command& command = pngr.command("generate", "Print the man page, or completions for a shell")
                         .example("source <(pngr generate bash)")
                         .example("pngr generate man | man -l -");
  auto& options = command.state<Options>();
  command
      .choice("WHAT", options.generate,
              {{"man", man_page}, {"bash", bash_completion}, {"zsh", zsh_completion}, {"fish", fish_completion}},
              "What to print")
      .required();
  add_output(command, options.output);
  command.run([&options] { io::write_text(options.output, options.generate(program())); });
}

}  // namespace pngr::cli
