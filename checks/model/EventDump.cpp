// Events as text, for people who work on the analysis.
#include "model/Finding.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

namespace cudatidy {

using llvm::raw_ostream;

static raw_ostream &operator<<(raw_ostream &Out, const Size &S) {
  return Out << spell(S.Shape);
}

static raw_ostream &operator<<(raw_ostream &Out, const BufferRef &B) {
  return Out << (!B ? "?" : B->Name.empty() ? "memory" : B->Name);
}

static raw_ostream &operator<<(raw_ostream &Out, const Pointer &P) {
  static constexpr const char *Spaces[] = {"", " host", " pinned", " device",
                                           " managed"};
  static constexpr const char *Lives[] = {"", " maybe-freed", " freed"};
  if (P.State <= Pointer::Unset)
    return Out << (P.State == Pointer::Null ? "[null]" : "[unset]");
  Out << '[' << P.Into;
  if (!P.Offset.is(0))
    Out << " + " << P.Offset;
  return Out << Spaces[int(P.Space)] << Lives[int(P.Lives)] << ']';
}

static raw_ostream &operator<<(raw_ostream &Out, const Stream &On) {
  static constexpr const char *Kinds[] = {"?", "default", "legacy",
                                          "per-thread"};
  if (On.Kind != Stream::Own)
    return Out << " on " << Kinds[On.Kind];
  return Out << " on " << On.Handle
             << (On.Handle->IsBlocking      ? " blocking"
                 : On.Handle->IsNonBlocking ? " non-blocking"
                                            : "");
}

static raw_ostream &operator<<(raw_ostream &Out, const std::vector<Use> &All) {
  for (const Use &Each : All)
    Out << (Each.Writes ? " writes " : " reads ") << Each.Where;
  return Out;
}

static void print(const Transfer &T, raw_ostream &Out) {
  Out << "transfer " << T.Name << ' ' << T.Dst.memory();
  if (T.Does == api::Action::Copy)
    Out << " <- " << T.Src.memory();
  Out << ' ' << T.Width;
  if (T.Dimensions > 1)
    Out << " x " << T.Height;
  if (T.Dimensions > 2)
    Out << " x " << T.Depth;
  Out << T.On;
}

static void print(const Launch &L, raw_ostream &Out) {
  Out << "launch " << L.Kernel;
  for (const Pointer &P : L.Memory)
    Out << ' ' << P;
  Out << " shared " << L.SharedBytes << L.On << L.Uses;
}

static void print(const Wait &W, raw_ostream &Out) {
  static constexpr const char *Names[] = {
      "begin-capture", "ask-capture", "end-capture", "instantiate",
      "launch-graph",  "mark",        "host-wait",   "stream-wait"};
  Out << Names[int(W.Does) - int(api::Action::BeginCapture)];
  if (W.Mark)
    Out << ' ' << W.Mark;
  if (W.On)
    Out << *W.On;
}

static void print(const Release &R, raw_ostream &Out) {
  Out << "release " << R.Call->Name << ' ' << R.Memory << R.On;
}

static void print(const UnseenCall &Call, raw_ostream &Out) {
  static constexpr const char *Reaches[] = {"", " may-wait", " may-wait-own",
                                            " may-wait-all"};
  Out << "unseen " << Call.Name << Reaches[Call.MayWaitFor];
  for (const Stream &On : Call.Streams)
    Out << On;
  Out << Call.Uses;
}

static void print(const HostUse &U, raw_ostream &Out) {
  Out << (U.Writes ? "host-write " : "host-read ") << U.Where << ' ' << U.Bytes;
}

static void print(const ScopeEnd &End, raw_ostream &Out) {
  Out << "scope-end " << End.Memory;
}

static void print(const Access &A, raw_ostream &Out) {
  Out << (A.OnDevice ? "device-access " : "host-access ") << A.Where;
}

static void print(const Advance &A, raw_ostream &Out) {
  Out << "advance " << A.Base << " by " << A.Count;
}

static void print(const Touch &T, raw_ostream &Out) {
  Out << "touch " << T.Memory << ' ' << T.Bytes;
}

static void print(const NarrowPitch &P, raw_ostream &Out) {
  Out << "narrow-pitch " << P.Bytes;
}

/// Prints the numbers of the newest events in \p Past.
static void printLatest(const History *Past,
                        const llvm::DenseMap<const Event *, size_t> &Numbers,
                        raw_ostream &Out) {
  llvm::SmallVector<const History *> Open = {Past};
  llvm::DenseSet<const History *> Seen;
  while (!Open.empty()) {
    const History *Next = Open.pop_back_val();
    if (!Next || !Seen.insert(Next).second)
      continue;
    if (Next->Last)
      Out << " after #" << Numbers.lookup(Next->Last);
    else
      Open.append({Next->OrBefore, Next->Before});
  }
}

void dump(const Trace &Run, raw_ostream &Out) {
  llvm::DenseMap<const Event *, size_t> Numbers;
  for (const Event &E : Run.all()) {
    Numbers.try_emplace(&E, Numbers.size() + 1);
    Out << "  #" << Numbers.size() << ' '
        << llvm::sys::path::filename(E.At.path()) << ':' << placeOf(E.At).Line
        << ' ';
    llvm::TypeSwitch<const Event *>(&E)
        .Case<Transfer, Launch, Wait, Release, UnseenCall, HostUse, ScopeEnd,
              Access, Advance, Touch, NarrowPitch>(
            [&](const auto *Each) { print(*Each, Out); });
    printLatest(E.Past, Numbers, Out);
    Out << '\n';
  }
}

} // namespace cudatidy
