#include "parse/SourceFileSystem.h"
#include "parse/Dialect.h"
#include "support/Pack.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {
namespace {

class TextFile : public vfs::File {
public:
  TextFile(vfs::Status Facts, StringRef Text)
      : Facts(std::move(Facts)), Text(Text) {}

  ErrorOr<vfs::Status> status() override { return Facts; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &, int64_t, bool,
                                                   bool) override {
    return MemoryBuffer::getMemBuffer(Text, Facts.getName(),
                                      /*RequiresNullTerminator=*/false);
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status Facts;
  StringRef Text;
};

bool isInMemory(StringRef Path) {
  return isWithin(Path, sys::path::parent_path(SourceFileSystem::EmptyFile));
}

void applyEdit(const TextEdit &Change, std::string &Text) {
  if (Change.Offset + Change.Length > Text.size())
    return;
  blank(Text, StringRef(Text).substr(Change.Offset, Change.Length));
  copy(Change.Text, Text.begin() + Change.Offset);
}

bool isDriverTypes(StringRef Path) {
  return sys::path::filename(Path) == "driver_types.h";
}

vfs::Status inMemory(StringRef Path, sys::fs::file_type Type, size_t Size) {
  return {Path, {~uint64_t(0), hashOf(Path)},
          {},   0,
          0,    Size,
          Type, sys::fs::all_read};
}

} // namespace

SourceFileSystem::SourceFileSystem(const Job &Work, StringRef Precompiled,
                                   std::optional<StringRef> Unsaved,
                                   ArrayRef<TextEdit> Edits)
    : ProxyFileSystem(vfs::getRealFileSystem()), Work(Work),
      Precompiled(Precompiled), Unsaved(Unsaved), Edits(Edits) {
  Texts[EmptyFile] = "";
  Folders.insert(sys::path::parent_path(EmptyFile));
  expect(Work);
  inferAs(Work);
}

static std::string pathInMemory(const InferredHeader &Header) {
  return joinPath(Header.Angled ? SourceFileSystem::AngledFolder
                                : SourceFileSystem::QuotedFolder,
                  Header.Name);
}

void SourceFileSystem::expect(const Job &Other) {
  for (const InferredHeader &Header : Other.Inferred) {
    const std::string Path = pathInMemory(Header);
    for (StringRef Folder = sys::path::parent_path(Path); isInMemory(Folder);
         Folder = sys::path::parent_path(Folder))
      Folders.insert(Folder);
  }
}

void SourceFileSystem::inferAs(const Job &Other) {
  Inferred.clear();
  for (const InferredHeader &Header : Other.Inferred)
    Inferred[pathInMemory(Header)] = Header.Path;
}

bool SourceFileSystem::isSystemPath(StringRef Path) const {
  return any_of(Work.Start.SystemFolders,
                [&](StringRef Folder) { return isWithin(Path, Folder); });
}

void SourceFileSystem::adapt(StringRef Path, std::string &Text) const {
  adaptEncoding(Text);
  if (isTemplate(Path))
    adaptTemplate(Text);
  if (Work.Start.Lang == Language::Cuda || Work.Start.Lang == Language::Hip)
    adaptCuda(Text, Work.Architecture != 0);
  if (Work.BothTargets)
    eraseTargets(Text);
  for (const TextEdit &Each : Edits)
    if (Each.Path == realPath(Path))
      applyEdit(Each, Text);
}

ErrorOr<StringRef> SourceFileSystem::contentOf(const std::string &Path) {
  if (Path == PreludeFile)
    return Precompiled;
  if (auto Known = Texts.find(Path); Known != Texts.end())
    return Known->second;
  if (auto Real = Inferred.find(Path); Real != Inferred.end())
    return Texts[Path] = "#include \"" + Real->second + "\"\n";
  if (isInMemory(Path))
    return std::errc::no_such_file_or_directory;

  // No file has this hash, so a result that rests on a failed read is not kept.
  Dependency &Need = Seen[Path] = {Path, Dependency::Read, 0};
  auto Bytes = expectedToOptional(readBytes(Path));
  if (!Bytes)
    return std::errc::io_error;
  Need.Hash = hashOf((*Bytes)->getBuffer());
  auto Source = expectedToOptional(decodeSource(
      Unsaved && Path == Work.Path ? *Unsaved : (*Bytes)->getBuffer()));
  if (!Source)
    return std::errc::illegal_byte_sequence;
  std::string &Text = Texts[Path] = Source->Text;
  if (!isSystemPath(Path)) {
    adapt(Path, Text);
    if (Text != Source->Text)
      Originals[realPath(Path)] = std::move(Source->Text);
  } else if (isDriverTypes(Path) &&
             StringRef(Text).contains("__DRIVER_TYPES_H__")) {
    // The toolkit includes this in quotes, and so passes our own header by.
    Text.insert(0, "#include <driver_types.h>\n");
  }
  return Text;
}

ErrorOr<vfs::Status> SourceFileSystem::status(const Twine &Name) {
  std::string Path = Name.str();
  if (isInMemory(Path)) {
    if (ErrorOr<StringRef> Text = contentOf(Path))
      return inMemory(Path, sys::fs::file_type::regular_file, Text->size());
    if (Folders.contains(Path))
      return inMemory(Path, sys::fs::file_type::directory_file, 0);
    return std::errc::no_such_file_or_directory;
  }

  ErrorOr<vfs::Status> Facts = ProxyFileSystem::status(Path);
  if (!Parsing)
    return Facts;
  Seen.try_emplace(
      Path, Dependency{Path, Facts ? Dependency::Present : Dependency::Absent});
  // Decoding may change the size.
  if (Facts && Facts->isRegularFile() &&
      (!isSystemPath(Path) || isDriverTypes(Path)))
    if (ErrorOr<StringRef> Text = contentOf(Path))
      return vfs::Status::copyWithNewSize(*Facts, Text->size());
  return Facts;
}

ErrorOr<std::unique_ptr<vfs::File>>
SourceFileSystem::openFileForRead(const Twine &Name) {
  if (!Parsing)
    return ProxyFileSystem::openFileForRead(Name);
  ErrorOr<vfs::Status> Facts = status(Name);
  if (!Facts)
    return Facts.getError();
  if (Facts->isDirectory())
    return std::errc::is_a_directory;
  ErrorOr<StringRef> Text = contentOf(Name.str());
  if (!Text)
    return Text.getError();
  return std::make_unique<TextFile>(
      vfs::Status::copyWithNewSize(*Facts, Text->size()), *Text);
}

TextEdit SourceFileSystem::edit(StringRef Part, StringRef New) {
  for (auto &[Path, Text] : Texts) {
    size_t Offset = uintptr_t(Part.data()) - uintptr_t(Text.data());
    if (Offset >= Text.size())
      continue;
    TextEdit Change{realPath(Path), Offset, Part.size(), New};
    Originals.try_emplace(realPath(Path), Text);
    applyEdit(Change, Text);
    return Change;
  }
  return {};
}

void SourceFileSystem::addNeedsTo(std::vector<Dependency> &Needs) const {
  append_range(Needs, make_second_range(Seen));
}

const std::string *SourceFileSystem::originalOf(StringRef Path) const {
  auto Found = Originals.find(Path);
  return Found == Originals.end() ? nullptr : &Found->second;
}

} // namespace cudatidy
