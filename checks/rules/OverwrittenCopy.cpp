// cuda-overwritten-copy
#include "diagnose/Rule.h"
#include "evidence/ForeignSizes.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy::rules {

/// A symbol whose declaration is out of sight is still one variable in each
/// call that names it.
static llvm::StringRef unknownSymbolOf(const Transfer &T) {
  auto [Callee, Arguments] = T.At.text().split('(');
  llvm::StringRef Name = Arguments.split(',').first.trim();
  const bool IsName = llvm::all_of(Name, [](char Letter) {
    return llvm::isAlnum(Letter) || Letter == '_' || Letter == ':';
  });
  return !T.Dst.buffer() && T.Call->takesSymbol(api::Role::Dst) &&
                 Callee.trim() == T.Name && IsName
             ? Name
             : "";
}

/// The host's own reads are not all on record, so only uploads count.
static bool isPlainUpload(const Transfer &T) {
  const Buffer *B = T.Dst.buffer();
  const bool IsOnePlace =
      B ? T.Dst.isLinear() && !B->IsOneOfSeveral && !B->IsTableRow
        : !unknownSymbolOf(T).empty();
  return T.Does == api::Action::Copy && T.Dimensions == 1 && !T.OnDevice &&
         IsOnePlace && T.Dst.Claimed == api::Space::Device &&
         T.Dst.Linear.Space != api::Space::Managed && !T.has(api::GraphNode) &&
         !T.has(api::Batch) && !isFortran(T.In) && !T.Width.is(0);
}

static bool isHostWait(const Event &Op) {
  const auto *Waits = llvm::dyn_cast<Wait>(&Op);
  return Waits && Waits->Does == api::Action::HostWait;
}

static Polynomial startOf(const Transfer &T) {
  return T.Dst.Linear.Offset.Shape + T.xInBytes(T.Dst);
}

/// The last upload to \p Start in the memory of \p T, if nothing could have
/// read it since.
static const Transfer *unreadUpload(const Transfer &T,
                                    const Polynomial &Start) {
  // A wait between two uploads may be there to time them, unless they set a
  // symbol.
  const bool PassesWaits = T.Call->takesSymbol(api::Role::Dst);
  size_t Left = limits::UsesSearched;
  for (const History *Past = T.Past; Past && Past->Last && Left--;
       Past = Past->Before) {
    if (llvm::isa<ScopeEnd, Release>(Past->Last) ||
        (PassesWaits && isHostWait(*Past->Last)))
      continue;
    const auto *Other = llvm::dyn_cast<Transfer>(Past->Last);
    // Memory of unknown origin may be the same under another name.
    if (!Other || Other->When <= T.LastUnseen ||
        (Other->Does == api::Action::Copy &&
         Other->Src.Claimed != api::Space::Host))
      return nullptr;
    if (Other->Dst.buffer() == T.Dst.buffer() && isPlainUpload(*Other) &&
        unknownSymbolOf(*Other) == unknownSymbolOf(T) &&
        sameValue(startOf(*Other), Start))
      return Other;
  }
  return nullptr;
}

/// The second of two parts starts at its own size, and not at the first's.
static bool checkSecondPart(Context &C, const Transfer &T) {
  if (T.Width.integer() || !sameValue(startOf(T), T.Width.Shape))
    return false;
  const Transfer *First = unreadUpload(T, 0);
  if (!First || First->During != T.During || First->At.key() == T.At.key() ||
      !areUnrelated(T, T.Width, First->Width))
    return false;
  Suspicion &S = C.report(T, "offset", nullptr,
                          phrase("this part starts at its own size, {0}, but "
                                 "the one before it has {1} bytes",
                                 amount(T.Width), amount(First->Width)));
  S.Because.push_back({First->At, "the earlier copy is here"});
  corrected(S).Dst.Linear.Offset = First->Width;
  return true;
}

static void checkAll(Context &C) {
  for (const Transfer &T : C.transfers()) {
    if (!isPlainUpload(T) || checkSecondPart(C, T))
      continue;
    const Transfer *Lost = unreadUpload(T, startOf(T));
    // One function may rightly be called twice, as a setter is; and the same
    // data twice is a warm-up or a measurement.
    if (!Lost || Lost->During != T.During || Lost->At.key() == T.At.key() ||
        (Lost->Src.buffer() == T.Src.buffer() &&
         sameValue(Lost->Src.Linear.Offset.Shape, T.Src.Linear.Offset.Shape)))
      continue;
    const bool IsWhole = sameValue(Lost->Width.Shape, T.Width.Shape);
    // A constant size at the start is a header or a field that is patched.
    if (!IsWhole && !(C.isStrict(T) && !T.Width.integer()))
      continue;
    // A default, and then a value that some paths have.
    if (T.Guards != Lost->Guards && !C.isStrict(T))
      continue;
    Suspicion &S = C.report(
        T, Evidence::Overwrite, T, nullptr,
        phrase("this copy to {0} replaces {1}one that nothing has read",
               T.Dst.buffer() ? nameOf(*T.Dst.buffer())
                              : quoted(unknownSymbolOf(T)),
               IsWhole ? "" : "the start of "));
    S.Because.push_back({Lost->At, "the earlier copy is here"});
    S.Proof.Earlier = {*Lost};
  }
}

template <> Rule declare<Checks::OverwrittenCopy>() {
  return Rule("cuda-overwritten-copy",
              "a copy that replaces an earlier one which nothing has read",
              checkAll)
      .severity(Severity::Warning)
      .yieldsTo(Checks::WrongDirection)
      .hasStrict();
}

} // namespace cudatidy::rules
