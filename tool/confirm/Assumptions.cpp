#include "confirm/Assumptions.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy::confirm {

using Clauses = std::vector<std::string>;

/// By Evidence::SceneType.
static constexpr const char *OfScenes[] = {
    "",
    "that each element is meant to hold the value",
    "that the argument is what the finding takes it for",
    "that the size grows too large for its integer",
    "that the memory was allocated and freed as the finding says",
    "that the memory lives where the finding says",
    "that the earlier data is still needed",
    "that the argument is no pointer's address"};

static std::string nameOf(const Buffer &B, llvm::StringRef Otherwise) {
  return B.Name.empty() ? ("the " + Otherwise).str() : "'" + B.Name + "'";
}

static void addChange(Clauses &All, const llvm::Twine &What, const Size &Wrong,
                      const Size &Right) {
  if (Right.isKnown() && !sameValue(Wrong.Shape, Right.Shape))
    All.push_back(
        ("that the " + What + " is meant to be " + spell(Right.Shape)).str());
}

static void addMemory(Clauses &All, const Pointer &P, llvm::StringRef Role) {
  if (P.State < Pointer::MaybeNull)
    return;
  const Buffer *B = P.Into.get();
  if (!B || (!B->Bytes.isKnown() && !B->Width.isKnown()))
    All.push_back("that " + nameOf(B ? *B : Buffer(), Role) +
                  " has room for the corrected form");
  else if (B->Kind == Buffer::Pitched || B->Kind == Buffer::Array)
    All.push_back("that the rows of " + nameOf(*B, Role) + " have " +
                  spell(B->Width.Shape) +
                  (B->Kind == Buffer::Array ? " texels" : " bytes"));
  else
    All.push_back("that " + nameOf(*B, Role) + " has " + spell(B->Bytes.Shape) +
                  " bytes");
}

static Clauses ofTransfer(const Transfer &Wrong, const Transfer &Right) {
  Clauses All;
  addChange(All, Right.Dimensions > 1 ? "width" : "size", Wrong.Width,
            Right.Width);
  addChange(All, "height", Wrong.Height, Right.Height);
  addChange(All, "depth", Wrong.Depth, Right.Depth);
  if (Wrong.Unset.size() > Right.Unset.size())
    All.emplace_back("that the fields which are not set hold garbage");
  for (auto [Name, Side] : {std::pair<llvm::StringRef, Endpoint Transfer::*>(
                                "destination", &Transfer::Dst),
                            {"source", &Transfer::Src}}) {
    const Endpoint &Was = Wrong.*Side, &Is = Right.*Side;
    addChange(All, Name + " pitch", Was.Pitch, Is.Pitch);
    addChange(All, Name + " slice height", Was.SliceRows, Is.SliceRows);
    addChange(All, Name + " x", Was.X, Is.X);
    addChange(All, Name + " y", Was.Y, Is.Y);
    addChange(All, Name + " offset", Was.Linear.Offset, Is.Linear.Offset);
    if (Was.Claimed != Is.Claimed)
      All.push_back(("that the " + Name + " is on the " +
                     (Is.Claimed == api::Space::Device ? "device" : "host"))
                        .str());
    else if (!Wrong.isAllocation())
      addMemory(All, Was.memory(), Name);
  }
  return All;
}

std::string assumptionsOf(const Evidence &Proof) {
  Clauses All;
  const auto *Moved = std::get_if<Transfer>(&Proof.Corrected);
  const auto *Reached = std::get_if<Access>(&Proof.Corrected);
  if (Proof.Scene != Evidence::Layout && Proof.Scene < std::size(OfScenes)) {
    All = {OfScenes[Proof.Scene]};
  } else if (const auto *T = std::get_if<Transfer>(&Proof.Written);
             T && Moved) {
    All = ofTransfer(*T, *Moved);
  } else if (const auto *A = std::get_if<Access>(&Proof.Written);
             A && Reached) {
    addChange(All, "offset in bytes", A->Where.Offset, Reached->Where.Offset);
    addMemory(All, A->Where, "memory");
  } else if (std::holds_alternative<Race>(Proof.Written)) {
    All = {"that both use the same memory, and that nothing out of sight "
           "orders them"};
  }
  if (All.empty())
    return "that the program makes the call as the finding says";
  return llvm::join(All, ", and ");
}

} // namespace cudatidy::confirm
