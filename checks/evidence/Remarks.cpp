#include "evidence/Remarks.h"

namespace cudatidy::evidence {

std::string quoted(llvm::StringRef Text) {
  std::string Line;
  for (char Each : Text)
    if (Each > ' ' || Each < 0)
      Line += Each;
    else if (!Line.empty() && Line.back() != ' ')
      Line += ' ';
  return "'" + Line + "'";
}

std::string nameOf(const Buffer &B) {
  if (!B.Name.empty() && B.Name.size() <= 40)
    return quoted(B.Name);
  return B.Kind == Buffer::Array ? "the array" : "the buffer";
}

Remark allocationOf(const Buffer &B) {
  std::string Text = nameOf(B);
  if (B.Kind == Buffer::Variable)
    Text += " is declared here";
  else if (B.Kind == Buffer::Foreign)
    Text += " comes from here";
  else if (B.Kind == Buffer::Pitched)
    Text += " is allocated here with padded rows";
  else
    Text += " is allocated here";
  return {B.At, Text};
}

Remark remarkOn(const Span &Shown, const Buffer &B, const Polynomial &Element) {
  std::optional<int64_t> Bytes = integerOf(Element);
  std::string Each = Bytes ? llvm::formatv("{0} bytes", *Bytes).str()
                           : quoted(spell(Element)) + " bytes";
  if (Shown.Kind == Span::Indexed)
    return {Shown.At,
            "the same count bounds this index into elements of " + Each};
  if (Shown.Kind == Span::Counted)
    return {Shown.At, "this call takes the same count of elements of " + Each};
  if (Shown.Kind == Span::Skipped)
    return {Shown.At, "the same count skips elements of " + Each + " here"};
  if (Shown.Kind == Span::Allocated)
    return {Shown.At,
            llvm::formatv("{0} is given {1} for each element here",
                          nameOf(Shown.Peer ? *Shown.Peer : B), Each)};
  return {Shown.At, "this call scales the same count by " + Each};
}

llvm::StringRef pointeeName(const Pointer &P) {
  for (const Step *At = P.Offset.Path.get(); At; At = At->From.get())
    if (const ir::Type *Of = At->Of; Of && Of->Kind == ir::Type::Pointer)
      return Of->Element->Name == P.To.Name && !Of->PointeeAlias.empty()
                 ? Of->PointeeAlias
                 : P.To.Name;
  return P.To.Name;
}

llvm::StringRef measuredName(const Step &Measure) {
  llvm::StringRef Text = Measure.At.text();
  bool IsPlain = Text.consume_front("sizeof(") && Text.consume_back(")") &&
                 Text.find_first_of("*[(.") == llvm::StringRef::npos &&
                 !(Measure.In && Measure.In->IsTemplate);
  return IsPlain ? Text : Measure.Name;
}

} // namespace cudatidy::evidence
