#include "frontend/fortran/Lower.h"
#include "frontend/fortran/Builder.h"

namespace cudatidy::fortran {

void lower(const ParseResult &File, ir::Module &M,
           Declarations::ModuleFinder FindModule) {
  Declarations Names(M, std::move(FindModule));
  FileState Shared = {Names, {}};
  if (File.IsFixedForm)
    Shared.Form = ir::Language::FixedFortran;
  Shared.MapsHostData = llvm::any_of(M.Files, [](const SourceFile &Each) {
    llvm::StringRef Text = Each.Text;
    return Text.contains_insensitive("use_device") ||
           Text.contains_insensitive("$acc declare");
  });
  for (Scope *Each : Names.readFile(File.Program)) {
    M.HasMain |= Each->Kind == Scope::Main;
    Builder(Shared, *Each, M.Functions.emplace_back()).lower();
  }
}

} // namespace cudatidy::fortran
