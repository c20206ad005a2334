#include "confirm/observed/Roles.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::StringRef;

namespace cudatidy::observed {

using api::Action;

static const LoggedRole *logged(api::Role Means) {
  const auto *Found = llvm::find_if(
      LoggedRoles, [&](const LoggedRole &R) { return R.Means == Means; });
  return Found == std::end(LoggedRoles) ? nullptr : Found;
}

/// The observer's Watched::When, or nothing for a call that no claim needs.
static StringRef whenLogged(Action Does) {
  switch (Does) {
  case Action::Copy:
  case Action::Set:
  case Action::Bind:
  case Action::LaunchGraph:
  case Action::Mark:
  case Action::StreamWait:
  case Action::BeginCapture:
    return "Before";
  case Action::CreateStream:
  case Action::EndCapture:
  case Action::Instantiate:
  case Action::HostWait:
    return "After";
  case Action::Allocate:
  case Action::AllocatePitched:
  case Action::AllocateArray:
  case Action::Register:
    return "Makes";
  case Action::Free:
  case Action::Unregister:
    return "Ends";
  default:
    return "";
  }
}

std::string watchedRows() {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  for (const api::Function &Row : api::functions()) {
    const StringRef When = whenLogged(Row.Does);
    if (Row.Owner != api::Vendor::Cuda || When.empty())
      continue;
    Out << Row.Name << ' ' << When << ' ' << Row.Arity
        << (Row.Traits & api::Batch      ? " batch"
            : Row.Traits & api::OnStream ? " stream"
                                         : " plain");
    for (api::Role Means : Row.Roles)
      if (const LoggedRole *R = logged(Means))
        Out << ' ' << R->Reader << ':' << R->Name;
      else
        Out << " -";
    Out << '\n';
  }
  return Text;
}

static std::string readerOf(const api::Layout &L) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  Out << "    if (true";
  for (const api::Tag &Tag : L.Tags)
    Out << " && Sink::bitsOf(S." << Tag.Path << ") == " << Tag.Value;
  Out << ") {\n";
  for (const auto &[Trait, Name] : LoggedTraits)
    if (L.Traits & Trait)
      Out << "      A.number(\"" << Name << "\", 1);\n";
  if (L.Sets)
    Out << "      A.number(\"Sets\", 1);\n";
  for (const api::Member &Part : L.Members)
    if (const LoggedRole *R = logged(Part.Means))
      Out << "      A." << R->Reader << "(\"" << R->Name << "\", S."
          << Part.Path << ");\n";
  return Text + "    }\n";
}

std::string watchedStructs() {
  llvm::MapVector<StringRef, std::string> Readers;
  for (const api::Layout &L : api::layouts())
    for (StringRef Record : L.Records)
      if (Record.starts_with_insensitive("cu"))
        Readers[Record] += readerOf(L);
  // As templates they compile with a toolkit that lacks the struct.
  std::string Text;
  for (const auto &[Record, Reader] : Readers)
    Text += llvm::formatv(
        "template <class T>\n"
        "struct Layout<T, std::enable_if_t<std::is_same_v<T, struct {0}>>> {{\n"
        "  template <class Sink> static void read(Sink &A, const T &S) {{\n"
        "{1}  }\n};\n",
        Record, Reader);
  return Text;
}

} // namespace cudatidy::observed
