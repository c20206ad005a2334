#include "confirm/observed/Replay.h"
#include "api/Formats.h"
#include "confirm/observed/Roles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MathExtras.h"

using llvm::SaturatingMultiply;
using llvm::StringRef;

namespace cudatidy::observed {

using api::Action;
using api::Space;

/// The arguments of a call, or of one entry of a batch.
class Replay::Arguments {
public:
  llvm::SmallVector<uint64_t, 4> all(const llvm::Twine &Role) const {
    llvm::SmallString<24> Buffer;
    const StringRef Wanted = Role.toStringRef(Buffer);
    llvm::SmallVector<uint64_t, 4> Found;
    for (auto [Name, Value] : Items)
      if (Name == Wanted)
        Found.push_back(Value);
    return Found;
  }
  std::optional<uint64_t> find(const llvm::Twine &Role) const {
    auto Found = all(Role);
    return Found.empty() ? std::nullopt : std::optional(Found.front());
  }
  uint64_t operator[](const llvm::Twine &Role) const {
    return find(Role).value_or(0);
  }

  llvm::SmallVector<std::pair<StringRef, uint64_t>, 16> Items;
};

Replay::Replay(Process &Into) : Into(Into) { Into.Blocks.emplace_back(); }

Stack *Replay::addStack(uint64_t Number) {
  if (Number != Stacks.size())
    return nullptr;
  Stack &New = Into.Stacks.emplace_back();
  Stacks.push_back(&New);
  return &New;
}

static Block *blockAround(const std::map<uint64_t, Block *> &All,
                          uint64_t Address) {
  auto Next = All.upper_bound(Address);
  if (Next == All.begin())
    return nullptr;
  Block *B = std::prev(Next)->second;
  return Address - B->Base < B->Bytes ? B : nullptr;
}

static Block *lookUp(const std::map<uint64_t, Block *> &All, uint64_t Key) {
  auto Found = All.find(Key);
  return Found == All.end() ? nullptr : Found->second;
}

Stack *Replay::crash(bool Aborted, uint64_t Address) {
  // The C library's `free` reads a header that lies before the pointer.
  constexpr uint64_t HeaderBytes = 16;
  const Block *Near = blockAround(Live, Address);
  if (auto Next = Live.upper_bound(Address);
      !Near && Next != Live.end() && Next->first - Address <= HeaderBytes)
    Near = Next->second;
  Stack &At = Into.Stacks.emplace_back();
  Into.Crashed = {&At, Aborted, Address, Near};
  return &At;
}

Block *Replay::untracked(const Block &Like) {
  Block *&Known = Untracked[{Like.Place, Like.Base, Like.Bytes}];
  return Known ? Known : Known = &Into.Blocks.emplace_back(Like);
}

/// `@ADDRESS:SORT:BASE:BYTES`, or with `*` the same of what it points to.
bool Replay::noteBlock(StringRef Word) {
  llvm::SmallVector<StringRef, 4> Parts;
  Word.drop_front().split(Parts, ':');
  uint64_t Address = 0;
  Block New;
  if (Parts.size() != 4 || Parts[0].getAsInteger(16, Address) ||
      Parts[2].getAsInteger(16, New.Base) ||
      Parts[3].getAsInteger(16, New.Bytes))
    return false;
  // glibc rounds a block up to 16 bytes and at least 24, or to whole pages.
  constexpr uint64_t Smallest = 24;
  const uint64_t Rounding = New.Bytes > Smallest ? 15 : Smallest - 1;
  using Sort = std::pair<Block::PlaceType, uint64_t>;
  std::tie(New.Place, New.Slack) = llvm::StringSwitch<Sort>(Parts[1])
                                       .Case("unmapped", {Block::Unmapped, 0})
                                       .Case("host", {Block::Host, 0})
                                       .Case("stack", {Block::OnStack, 0})
                                       .Case("static", {Block::Static, 0})
                                       .Case("heap", {Block::Heap, Rounding})
                                       .Case("pages", {Block::Heap, 4096 + 15})
                                       .Case("pinned", {Block::Pinned, 0})
                                       .Case("managed", {Block::Managed, 0})
                                       .Case("device", {Block::Device, 0})
                                       .Default({Block::Unknown, 0});
  (Word.front() == '@' ? Told : Held)[Address] = untracked(New);
  return true;
}

static void addUser(Block &B, const Operation &User) {
  constexpr size_t MostUsers = 4096;
  if (B.Base && B.Users.size() < MostUsers &&
      (B.Users.empty() || B.Users.back() != &User))
    B.Users.push_back(&User);
}

Side Replay::pointerTo(uint64_t Address, const Operation &User) {
  Side S;
  S.Address = Address;
  Block *In = lookUp(Told, Address), *Tracked = blockAround(Live, Address);
  // A reset of the device frees memory with no call for each block.
  if (Tracked && In && In->Place == Tracked->Place)
    In = Tracked;
  if (Block *Array = lookUp(Arrays, Address))
    In = Array;
  // The observer names all of CUDA's memory, so the rest is the host's.
  if (!In)
    In = untracked({Address ? Block::Host : Block::Unmapped});
  addUser(*In, User);
  S.In = In;
  S.Freed = blockAround(Freed, Address);
  S.Holds = lookUp(Held, Address);
  return S;
}

Side Replay::sideOf(const Arguments &Given, bool IsSource,
                    const Operation &Op) {
  const StringRef Name = IsSource ? "Src" : "Dst";
  uint64_t Address = Given[Name], Handle = Given[Name + "Array"];
  Space Claimed = IsSource ? Op.Row->SrcSpace : Op.Row->DstSpace;
  if (std::optional<uint64_t> Type = Given.find(Name + "Type")) {
    enum { Host = 1, Device, Array };
    Address = Type == Host ? Given[Name + "Host"] : Type == Array ? 0 : Address;
    Handle = Type == Array ? Handle : 0;
    Claimed = Type == Host     ? Space::Host
              : Type == Device ? Space::Device
                               : Space::Unknown;
  }
  // Bit 0 of a cudaMemcpyKind is the destination, and bit 1 the source.
  if (std::optional<uint64_t> Kind = Given.find("Kind"); Kind && Kind < 4)
    Claimed = *Kind >> IsSource & 1 ? Space::Device : Space::Host;

  Side S = pointerTo(Address, Op);
  if (Op.Row->takesSymbol(IsSource ? api::Role::Src : api::Role::Dst)) {
    // The address is that of the host's shadow, which has the variable's size.
    const bool IsSized = S.In->Place == Block::Static;
    Block *Variable =
        untracked({Block::Device, IsSized * S.In->Base, IsSized * S.In->Bytes});
    addUser(*Variable, Op);
    S.In = Variable;
  }
  if ((S.Handle = Handle)) {
    Block *Array = lookUp(Arrays, Handle);
    if (Array)
      addUser(*Array, Op);
    S.In = Array ? Array : &Into.Blocks.front();
    S.Freed = lookUp(FreedArrays, Handle);
  }
  S.Claimed = Claimed;
  S.HasPitch = Given.find(Name + "Pitch").has_value();
  S.Pitch = Given[Name + "Pitch"];
  S.SliceRows = Given[Name + "Rows"];
  S.X = Given[Name + "X"];
  S.Y = Given[Name + "Y"];
  S.Z = Given[Name + "Z"];
  return S;
}

Move Replay::moveOf(const Arguments &Given, const Operation &Op) {
  Move M;
  M.Dst = sideOf(Given, /*IsSource=*/false, Op);
  M.Src = sideOf(Given, /*IsSource=*/true, Op);
  M.Dst.Pitch = Given.find("OutPitch").value_or(M.Dst.Pitch);
  M.Width = Given["Width"];
  M.Height = Given.find("Height").value_or(1);
  M.Depth = Given.find("Depth").value_or(1);
  M.Dimensions = Given.find("Depth") ? 3 : Given.find("Height") ? 2 : 1;
  M.Value = Given["Value"];
  M.Traits = Op.Row->Traits;
  for (const auto &[Trait, Name] : LoggedTraits)
    if (Given[Name])
      M.Traits |= Trait;

  uint64_t Element = Given.find("ElementBytes").value_or(Op.Row->ElementBytes);
  if (Given.find("Bits"))
    Element = llvm::sum_of(Given.all("Bits")) / 8;
  if (Given.find("Format"))
    Element = api::channelBytes(int64_t(Given["Format"])) * Given["Channels"];
  if (Given.find("TensorType"))
    Element = api::tensorElementBytes(int64_t(Given["TensorType"]));
  if (M.Traits & api::WidthInElements)
    M.WidthUnit = Element;
  for (const Side *Each : {&M.Dst, &M.Src})
    if (Each->Handle && (M.Traits & api::ArrayCountsElements))
      M.WidthUnit = M.XUnit = Each->In->TexelBytes;
  if (M.Traits & api::PitchInElements)
    M.PitchUnit = M.WidthUnit;
  return M;
}

/// `SIZE,WORD,WORD...`
static bool readParameter(StringRef Text, Launch &Into,
                          std::vector<uint64_t> &Words) {
  auto [Size, Rest] = Text.split(',');
  std::string Bytes;
  for (StringRef Word : llvm::split(Rest, ',')) {
    if (Word.getAsInteger(16, Words.emplace_back()) && !Word.empty())
      return false;
    for (unsigned Shift = 0; Shift < 64; Shift += 8)
      Bytes += char(Words.back() >> Shift);
  }
  size_t Count = 0;
  if (Size.getAsInteger(16, Count) || Count > Bytes.size())
    return false;
  Into.Parameters.push_back(Bytes.substr(0, Count));
  return true;
}

Operation *Replay::interpret(StringRef Text) {
  Told.clear();
  Held.clear();
  auto [Name, Rest] = Text.split(' ');
  llvm::SmallVector<Arguments, 1> Entries(1);
  Launch Kernel;
  std::vector<uint64_t> Words;
  for (StringRef Word : llvm::split(Rest, ' ')) {
    auto [Role, Value] = Word.split('=');
    bool IsRead = true;
    if (Word == "|")
      Entries.emplace_back();
    else if (Word.starts_with("@") || Word.starts_with("*"))
      IsRead = noteBlock(Word);
    else if (Role == "Kernel")
      Kernel.Kernel = Value;
    else if (Role == "Parameter")
      IsRead = readParameter(Value, Kernel, Words);
    else
      IsRead = !Value.getAsInteger(
          16, Entries.back().Items.emplace_back(Role, 0).second);
    if (!IsRead)
      return nullptr;
  }
  const Arguments &Given = Entries.front();
  if (Given["Stack"] >= Stacks.size())
    return nullptr;

  constexpr unsigned AnyArity = 99;
  Operation &Op = Into.Operations.emplace_back();
  Op.Name = api::plainName(Name);
  Op.Row = api::findFunction(Name, AnyArity);
  for (unsigned Arity = 0; !Op.Row && Arity < 16; ++Arity)
    Op.Row = api::findFunction(Name, Arity);
  if (Op.Row)
    Op.Does = Op.Row->Does == Action::Copy && Given["Sets"] ? Action::Set
                                                            : Op.Row->Does;
  Op.From = Stacks[Given["Stack"]];
  Op.Thread = Given["Thread"];
  Op.Context = Given["Context"];
  Op.Stream = Given.find("Stream");
  Op.Mark = Given["Mark"];
  Op.Result = Given["OutPointer"];
  Op.Flags = Given["Flags"];
  Op.UsesThreadStream = Name.ends_with("_ptds") || Name.ends_with("_ptsz");
  if (auto Grid = Given.all("Grid"), Threads = Given.all("Block");
      Grid.size() == 3 && Threads.size() == 3) {
    llvm::copy(Grid, Kernel.Grid.begin());
    llvm::copy(Threads, Kernel.Threads.begin());
    for (uint64_t Word : Words)
      if ((Told.count(Word) || blockAround(Freed, Word)))
        Kernel.Pointers.push_back(pointerTo(Word, Op));
    Op.Does = Action::Launch;
    Op.Launched = std::make_unique<Launch>(std::move(Kernel));
  } else if (Op.Does == Action::Launch) {
    return nullptr;
  } else if (Op.Row && Op.Does <= Action::Free) {
    for (const Arguments &Entry : Entries)
      Op.Moves.push_back(moveOf(Entry, Op));
  }
  return &Op;
}

bool Replay::define(StringRef Text) {
  return Forms.emplace_back(Form{Text, interpret(Text), Epoch}).Meaning;
}

void Replay::allocate(Operation &Op) {
  Move &M = Op.Moves.front();
  Block &New = Into.Blocks.emplace_back();
  New.Made = &Op;
  New.Base = Op.Result;
  New.Place = Op.Does == Action::AllocateArray     ? Block::Array
              : Op.Row->DstSpace == Space::Pinned  ? Block::Pinned
              : Op.Row->DstSpace == Space::Managed ? Block::Managed
                                                   : Block::Device;
  New.Bytes = M.Width;
  if (Op.Does != Action::Allocate) {
    New.TexelBytes = M.WidthUnit;
    New.RowBytes = SaturatingMultiply(M.Width, M.WidthUnit);
    New.Pitch = New.Place == Block::Array ? New.RowBytes : M.Dst.Pitch;
    New.Rows = std::max<uint64_t>(M.Height, 1);
    New.Slices = std::max<uint64_t>(M.Depth, 1);
    New.Bytes =
        SaturatingMultiply(New.Pitch, SaturatingMultiply(New.Rows, New.Slices));
  }
  M.Dst.In = &New;
  // Reserved addresses get their memory piece by piece.
  if (!(M.Traits & api::GrowsInPlace))
    (New.Place == Block::Array ? Arrays : Live)[New.Base] = &New;
}

void Replay::release(const Operation &Op) {
  const uint64_t Address = Op.Moves.front().Dst.Address;
  for (auto [From, To] : {std::pair(&Live, &Freed), {&Arrays, &FreedArrays}})
    if (Block *B = lookUp(*From, Address)) {
      (*To)[Address] = B;
      From->erase(Address);
    }
}

void Replay::queue(Step &New) {
  enum : uint64_t { Legacy = 1, PerThread = 2, NonBlockingFlag = 1 };
  const Operation &Op = *New.Op;
  uint64_t Handle = Op.Stream.value_or(0);
  if (!Handle)
    Handle = Op.UsesThreadStream ? PerThread : Legacy;
  auto Add = [&](Queue Sort) {
    Into.Streams.push_back(Sort);
    return unsigned(Into.Streams.size() - 1);
  };
  if (Op.Does == Action::CreateStream && !New.Status)
    Streams[{Op.Result, 0}] =
        Add(Op.Flags & NonBlockingFlag ? Queue::NonBlocking : Queue::Blocking);
  if (Handle != Legacy) {
    unsigned &Known = Streams[{Handle, Handle == PerThread ? Op.Thread : 0}];
    if (!Known)
      Known = Add(Handle == PerThread ? Queue::Blocking : Queue::Unknown);
    New.Stream = Known;
  }

  if (Op.Does == Action::BeginCapture && !New.Status)
    Capturing[New.Stream] = ++Captures;
  auto IsOpen = [&](unsigned Capture) {
    return llvm::is_contained(llvm::make_second_range(Capturing), Capture);
  };
  if (Op.Does == Action::StreamWait && IsOpen(Captured[Op.Mark]))
    Capturing[New.Stream] = Captured[Op.Mark];
  for (auto [Stream, Capture] : Capturing) {
    New.OpenCapture = std::max(New.OpenCapture, Capture);
    if (Stream == New.Stream && Op.Stream)
      New.Capture = Capture;
  }
  if (Op.Does == Action::Mark)
    Captured[Op.Mark] = New.Capture;
  if (Op.Does == Action::Instantiate)
    Captured[Op.Result] = Captured[Op.Mark];
  if (Op.Does == Action::LaunchGraph)
    New.Capture = Captured[Op.Mark];
  if (Op.Does == Action::EndCapture) {
    Captured[Op.Result] = New.Capture;
    for (auto Each = Capturing.begin(); Each != Capturing.end();)
      Each = Each->second == New.Capture ? Capturing.erase(Each) : ++Each;
  }
}

bool Replay::call(uint64_t Number, int Status) {
  if (Number >= Forms.size())
    return false;
  Form &Made = Forms[Number];
  if (Made.Epoch != Epoch)
    Made = {Made.Text, interpret(Made.Text), Epoch};
  Operation &Op = *Made.Meaning;
  Step New = {&Op, Status};
  queue(New);
  Into.Steps.push_back(New);
  Into.Ordered += Into.IsWhole;
  if (!FirstContext)
    FirstContext = Op.Context;
  Into.HasSeveralContexts |= Op.Context && Op.Context != FirstContext;

  const bool Allocates = Op.Does >= Action::Allocate &&
                         Op.Does <= Action::AllocateArray && Op.Result;
  if (Status || (!Allocates && Op.Does != Action::Free))
    return true;
  Allocates ? allocate(Op) : release(Op);
  ++Epoch;
  return true;
}

bool Replay::change(uint64_t Number) {
  if (Number >= Forms.size() || Forms[Number].Meaning->Moves.empty())
    return false;
  Step New = {Forms[Number].Meaning};
  New.IsChange = true;
  Into.Steps.push_back(New);
  Into.Ordered += Into.IsWhole;
  return true;
}

} // namespace cudatidy::observed
