// cuda-incomplete-params
#include "diagnose/Rule.h"
#include "diagnose/Sight.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy::rules {

constexpr size_t MaxFieldsNamed = 3;

static std::string listUnset(const Transfer &T) {
  llvm::ArrayRef<UnsetField> Fields = T.Unset;
  std::vector<std::string> Names;
  for (const UnsetField &F : Fields.take_front(MaxFieldsNamed))
    Names.push_back(quoted(F.Path));
  // Fortran has another sign between a struct and its field.
  for (std::string &Name : Names)
    std::replace(Name.begin(), Name.end(), '.', isFortran(T.In) ? '%' : '.');
  if (Fields.size() > MaxFieldsNamed)
    Names.push_back(llvm::formatv("{0} more", Fields.size() - MaxFieldsNamed));
  std::string Last = Names.back();
  Names.pop_back();
  return Names.empty() ? Last : llvm::join(Names, ", ") + " and " + Last;
}

/// Whether zeroing the struct gives every unset field a value that works.
static bool zeroesSuffice(const Transfer &T) {
  using api::Role;
  // Beside a position that is not 0, one that is unset may have been forgotten.
  auto IsOrigin = [](const Size *At) {
    return At->is(0) || (At->Path && At->Path->Kind == Step::Declared);
  };
  // So it may if only a part of the memory is copied.
  auto IsPart = [&](const Endpoint &Is) {
    const Buffer *B = Is.buffer();
    return B && !Is.Y.is(0) &&
           (provablyExceeds(B->Rows.Shape, T.Height.Shape) ||
            provablyExceeds(B->Slices.Shape, T.Depth.Shape));
  };
  return llvm::all_of(sidesOf(T),
                      [&](const Side &Each) {
                        return (Each.Is.isArray() || Each.Is.isLinear()) &&
                               !IsPart(Each.Is) &&
                               llvm::all_of(std::array{&Each.Is.X, &Each.Is.Y,
                                                       &Each.Is.Z},
                                            IsOrigin);
                      }) &&
         llvm::all_of(T.Unset, [&](const UnsetField &F) {
           return F.Means <= Role::SrcArray ||
                  (F.Means >= Role::DstX && F.Means <= Role::SrcZ) ||
                  F.Means == Role::Reserved || F.Means == Role::Flags ||
                  (T.has(api::ZeroMeansPacked) && F.Means >= Role::DstPitch &&
                   F.Means <= Role::SrcRows);
         });
}

/// The size in `memset(&job, 0, sizeof(Other))`, if that is the first use of
/// the struct that \p Declared names.
static Site sizeOfFirstClear(const Context &C, const Step &Clear,
                             const Step &Declared) {
  if (!Clear.At || !Declared.At.Editable || Clear.In != Declared.In ||
      Clear.At.path() != Declared.At.path())
    return {};
  const SourceFile &File = *Clear.At.File;
  const RawText &Text = C.sight().text(File);
  const llvm::StringRef Form[] = {"memset", "(", "&", Declared.Name,
                                  ",",      "0", ",", "sizeof",
                                  "(",      "",  ")", ")"};
  llvm::ArrayRef<Token> Words = Text.within(Clear.At);
  if (!llvm::equal(Words, Form,
                   [](const Token &Word, llvm::StringRef Wanted) {
                     return Wanted.empty() ? Word.isName()
                                           : Word.Text == Wanted;
                   }) ||
      Declared.At.end() > Clear.At.Offset)
    return {};
  const Site Between = {&File, Declared.At.end(),
                        Clear.At.Offset - Declared.At.end()};
  for (const Token *Use : Text.mentions(Declared.Name, Between))
    if (!C.sight().isRival(File, *Use, Clear.At))
      return {};
  return {&File, Words[9].Offset, unsigned(Words[9].Text.size()), true};
}

static void reportUnset(Context &C, const Transfer &T) {
  const Route &Origin = T.Unset.front().Declaration;
  bool IsGarbage = Origin && Origin->Kind == Step::Declared;
  Suspicion &S =
      C.report(T, "parameters", IsGarbage ? nullptr : Origin,
               phrase("{0} reads {1}, which {2} never set", quoted(T.Name),
                      listUnset(T), T.Unset.size() == 1 ? "is" : "are"));

  S.About = UnsetFields;
  corrected(S).Unset.clear();
  // Fortran cannot zero a struct where it declares it, so there is no fix.
  if (isFortran(T.In))
    S.Culprit = Origin;
  if (!IsGarbage || isFortran(T.In)) {
    S.At = T.At;
    return;
  }
  // A memset that is too short leaves the fields after it as they were.
  const Step *Short = nullptr;
  for (const Size *Early : {&T.Src.X, &T.Src.Y, &T.Dst.X})
    if (!Short)
      Short = findStep(Early->Path,
                       [](const Step &P) { return P.Kind == Step::Cleared; });
  S.At = Short && Short->At ? Short->At : Origin->At;
  if (Short)
    S.Message += ", and this clears only part of " + quoted(Origin->Name);
  else
    S.Message += " in " + quoted(Origin->Name);
  if (Site Type = Short ? sizeOfFirstClear(C, *Short, *Origin) : Site();
      Type && zeroesSuffice(T))
    S.Cure = {Remedy::Always, "", nullptr, {{Type, Origin->Name.str()}}};
  llvm::StringRef Rest;
  if (Origin->At.Editable)
    Rest = Origin->At.File->Text.substr(Origin->At.end()).ltrim();
  if (!Short && zeroesSuffice(T) &&
      (Rest.starts_with(";") || Rest.starts_with(","))) {
    Site After = {Origin->At.File, Origin->At.end(), 0, true};
    S.Cure.Kind = Remedy::Initialize;
    S.Cure.Example = Origin;
    S.Cure.Edits = {{After, After.path().ends_with(".c") ? " = {0}" : " = {}"}};
  }
  // A slice height may stay unset only while there is one slice.
  for (const Side &Each : sidesOf(T))
    if (Each.Is.isLinear() && hasStep(Each.Is.SliceRows.Path, Step::Declared))
      S.Cure.Premises = {T.Depth.Path};
}

static void checkOneOf(Context &C, const Transfer &T, const Side &Each) {
  const Pointer &Array = Each.Is.Array;
  const Pointer &Linear = Each.Is.Linear;
  auto IsLeftNull = [](const Pointer &P) {
    return P.State == Pointer::Null && P.Offset.Path &&
           !hasStep(P.Offset.Path, Step::Remembered);
  };
  bool Both = Array.State == Pointer::Valid && Linear.State == Pointer::Valid;
  if (!Both &&
      !(IsLeftNull(Array) && IsLeftNull(Linear) && !T.Width.Shape.isZero()))
    return;
  Suspicion &S = C.report(T, Each.Prefix + "memory",
                          Both ? Array.Offset.Path : Linear.Offset.Path,
                          phrase("the {0}has {1}, so {2} fails", Each.Prefix,
                                 Both ? "both an array and a pointer"
                                      : "neither an array nor a pointer",
                                 quoted(T.Name)));

  S.At = T.At;
  Endpoint &Right = corrected(S).*Each.Member;
  if (Both) {
    if (const Step *Set = findStep(Linear.Offset.Path, [](const Step &P) {
          return P.At && (P.Kind == Step::Stored || P.Kind == Step::Copied);
        }))
      S.Because.push_back({Set->At, "the pointer is set here"});
    // The width shows which of the two is meant.
    bool InBytes = byteDegree(T.Width.Shape) == 1;
    (InBytes ? Right.Array : Right.Linear) = {};
    corrected(S).WidthUnit = corrected(S).XUnit =
        InBytes ? api::Unit::Bytes : api::Unit::Elements;
  } else {
    Right.Linear.State = Pointer::Valid;
    Right.Linear.Into = std::make_shared<Buffer>();
    Right.Pitch = Each.Other.Pitch;
    Right.SliceRows = T.Height;
  }
}

static void checkAll(Context &C) {
  for (const Transfer &T : C.transfers()) {
    if (!T.Unset.empty())
      reportUnset(C, T);
    else if (T.has(api::OneOfArrayAndPointer))
      for (const Side &Each : sidesOf(T))
        checkOneOf(C, T, Each);
  }
}

template <> Rule declare<Checks::IncompleteParams>() {
  return Rule("cuda-incomplete-params",
              "a parameter struct with a field unset, or with both or neither "
              "of array and pointer",
              checkAll)
      .supersedes(Checks::MismatchedSize);
}

} // namespace cudatidy::rules
