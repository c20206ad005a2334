// How a run asks about a field or a global.
//
// Mostly the writers agree on nothing, and an edit of one leaves that so. Such
// a run then rests on their silence, and not on each of them.
#include "engine/Analysis.h"

namespace cudatidy::engine {

static Question lessonOf(Question Q) {
  Q.Detail = 0;
  return Q;
}

Agreement FieldFacts::learnAbout(const Question &Q) {
  const Program &Code = Shared.Code;
  const unsigned Number = Code.Asked.number(lessonOf(Q));
  auto [Entry, IsNew] = Learned.try_emplace(Number);
  Observations &Seen = Entry->second;
  if (IsNew)
    Lessons[Number].Rests = Code.Asked.watch([&] {
      if (Q.Kind == Question::ClassSilence)
        learnClass(Q.Subject, Seen);
      else
        learnGlobal(Q.Subject, Seen);
    });
  const Agreement Found = consult(Seen, int64_t(Q.Detail) >> 1, Q.Detail & 1);
  if (!Found.On)
    Lessons[Number].Silences[Q.Detail] = {Found.IsWritten, Found.IsUnanimous};
  return Found;
}

Agreement FieldFacts::answer(const Question &Q) {
  const auto &Silences =
      Lessons[Shared.Code.Asked.number(lessonOf(Q))].Silences;
  auto Known = Silences.find(Q.Detail);
  return Known == Silences.end()
             ? learnAbout(Q)
             : Agreement{nullptr, Known->second.first, Known->second.second};
}

Agreement FieldFacts::ask(Question::KindType Kind, uint64_t Subject,
                          int64_t Offset, bool Sealed) {
  Questions &Asked = Shared.Code.Asked;
  const Question Q{Kind, uint64_t(Offset) << 1 | Sealed, Subject};
  const Agreement Found = answer(Q);
  if (Found.On)
    Asked.note(Lessons[Asked.number(lessonOf(Q))].Rests);
  else
    Asked.note(Q);
  return Found;
}

uint64_t FieldFacts::hashAnswer(const Question &Q) {
  const Agreement Found = answer(Q);
  return hashAll(bool(Found.On), Found.IsWritten, Found.IsUnanimous);
}

Agreement FieldFacts::about(const ir::Variable &Global, int64_t Offset) {
  return ask(Question::GlobalSilence, Global.Hash, Offset, Global.Private);
}

Agreement FieldFacts::about(const FieldStep &Step, int64_t Offset) {
  return ask(Question::ClassSilence, nameHash(Step.Record->Key),
             Offset - Step.Base,
             Step.Field->Private && Shared.Code.isSealed(*Step.Record));
}

} // namespace cudatidy::engine
