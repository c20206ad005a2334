#include "confirm/Calls.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace cudatidy::confirm {

using api::Action;
using api::Role;

/// Paths may differ in how much of the enclosing structs they spell.
static bool namesField(StringRef Unset, StringRef Field) {
  std::string Given = "." + Unset.lower() + ".";
  std::string Whole = "." + Field.lower() + ".";
  std::replace(Given.begin(), Given.end(), '%', '.');
  return StringRef(Whole).contains(Given) || StringRef(Given).ends_with(Whole);
}

namespace {

class CallWriter {
public:
  CallWriter(const Transfer &T, const Plan &P, const BlockNames &Names,
             Speller &Spell, StringRef Struct)
      : T(T), P(P), Names(Names), Spell(Spell), Struct(Struct),
        Name(T.Call->CudaName), Driver(isDriver(*T.Call)) {}

  llvm::Expected<CallText> write() {
    llvm::ArrayRef<StringRef> Records = T.Call->Records;
    Lines Arguments;
    size_t Next = 0;
    for (auto [Position, Means] : llvm::enumerate(T.Call->Roles))
      Arguments.push_back(Means == Role::Fields ? structure(Records[Next++])
                          : Means == Role::Skip ? skipped(Position)
                                                : value(Means));
    llvm::erase(Arguments, "");
    llvm::append_range(Arguments, trailing());
    if (!T.Unset.empty() && !LeftUnset)
      return refusal("the witness's call has no field '" +
                     T.Unset.front().Path + "' to leave unset");
    return CallText{SetUp,
                    (Name + "(" + llvm::join(Arguments, ", ") + ")").str()};
  }

private:
  const Endpoint &side(bool IsDst) const { return IsDst ? T.Dst : T.Src; }

  std::string array(const Endpoint &Side) {
    if (!Side.Array.Into)
      return "nullptr";
    const Block *In = blockOf(Side.Array);
    if (In->Kind != Buffer::Array)
      return (Driver ? "(CUarray)" : "(cudaArray_t)") + Names.at(In) +
             ".data()";
    return (Driver ? "(CUarray)" : "") + Names.at(In) + ".array()";
  }

  std::string address(bool IsDst, bool AsInteger) {
    const Endpoint &Side = side(IsDst);
    const Block *In = blockOf(Side.Linear);
    if (!In && !hasRole(T, IsDst ? Role::DstArray : Role::SrcArray))
      In = blockOf(Side.Array);
    if (!In)
      return AsInteger ? "0" : "nullptr";
    if (In->IsSymbol && T.Call->takesSymbol(IsDst ? Role::Dst : Role::Src))
      return "Symbol";
    std::string Text = Names.at(In) + ".data()";
    if (In->Kind == Buffer::Array)
      Text = "(void *)" + Names.at(In) + ".array()";
    else if (!Side.Linear.Offset.is(0))
      Text += " + " + Spell(Side.Linear.Offset.Shape);
    return AsInteger ? "CUdeviceptr(" + Text + ")" : Text;
  }

  /// What a driver struct is told about where a side lives.
  StringRef memoryType(bool IsDst) const {
    const Endpoint &Side = side(IsDst);
    if (Side.isArray())
      return "ARRAY";
    api::Space Said = Side.Claimed;
    if (Said == api::Space::Unknown && Side.buffer())
      Said = Side.buffer()->Space;
    return Said == api::Space::Host || Said == api::Space::Pinned ? "HOST"
           : Said == api::Space::Device                           ? "DEVICE"
                                                                  : "UNIFIED";
  }

  std::string pointer(bool IsDst) {
    if (T.Does == Action::Register)
      return "Block";
    if (hasRole(T, Role::DstType) && memoryType(IsDst) == "HOST")
      return "0";
    api::Space Named = IsDst ? T.Call->DstSpace : T.Call->SrcSpace;
    return address(IsDst, Driver && Named != api::Space::Host);
  }

  std::string kind() const {
    static constexpr StringRef Kinds[] = {"HostToHost", "HostToDevice",
                                          "DeviceToHost", "DeviceToDevice",
                                          "Default"};
    int64_t Kind = *T.Kind.integer();
    return Kind >= 0 && size_t(Kind) < std::size(Kinds)
               ? ("cudaMemcpy" + Kinds[Kind]).str()
               : "cudaMemcpyKind(" + std::to_string(Kind) + ")";
  }

  std::string outPointer() const {
    if (T.Does == Action::AllocateArray)
      return Driver ? "(CUarray *)&Array" : "&Array";
    if (Name == "cudaMalloc3D")
      return "&Volume";
    return Driver && T.Call->DstSpace != api::Space::Pinned
               ? "(CUdeviceptr *)&Block"
               : "&Block";
  }

  bool isLayered() const { return T.Dst.buffer() && T.Dst.buffer()->Layered; }

  std::string value(Role Means) {
    auto Of = [&](Role AsDst, Size Endpoint::*Field) {
      const Endpoint &Side = side(Means == AsDst);
      bool Unread =
          (Field == &Endpoint::Pitch || Field == &Endpoint::SliceRows) &&
          !Side.Linear.Into;
      return Unread ? "0" : Spell((Side.*Field).Shape);
    };
    switch (Means) {
    case Role::Dst:
    case Role::Src:
      return pointer(Means == Role::Dst);
    case Role::DstHost:
    case Role::SrcHost:
      return memoryType(Means == Role::DstHost) == "HOST"
                 ? address(Means == Role::DstHost, false)
                 : "nullptr";
    case Role::DstArray:
    case Role::SrcArray:
      return array(side(Means == Role::DstArray));
    case Role::DstType:
    case Role::SrcType:
      return ("CU_MEMORYTYPE_" + memoryType(Means == Role::DstType)).str();
    case Role::DstPitch:
    case Role::SrcPitch:
      return Of(Role::DstPitch, &Endpoint::Pitch);
    case Role::DstRows:
    case Role::SrcRows:
      return Of(Role::DstRows, &Endpoint::SliceRows);
    case Role::DstX:
    case Role::SrcX:
      return Of(Role::DstX, &Endpoint::X);
    case Role::DstY:
    case Role::SrcY:
      return Of(Role::DstY, &Endpoint::Y);
    case Role::DstZ:
    case Role::SrcZ:
      return Of(Role::DstZ, &Endpoint::Z);
    case Role::Width:
      return Spell(T.Width.Shape);
    case Role::Height:
      return Spell(T.Height.Shape);
    case Role::Depth:
      return Spell(T.Depth.Shape);
    case Role::Kind:
      return kind();
    case Role::Value:
      return filler();
    case Role::ElementBytes:
      return Spell(T.ElementBytes.Shape);
    case Role::Format:
      return "CU_AD_FORMAT_UNSIGNED_INT" +
             std::to_string(8 * std::min(P.Holds.Bytes, 4U));
    case Role::Channels:
      return std::to_string(std::max(P.Holds.Bytes / 4, 1U));
    case Role::Flags:
      return isLayered() ? "cudaArrayLayered" : "0";
    case Role::Count:
      return "1";
    case Role::Node:
      return "Node";
    case Role::OutNode:
      return "&Node";
    case Role::OutPointer:
      return outPointer();
    case Role::OutPitch:
      return P.WrittenPitchBytes ? "Pitch.address()" : "&Pitch";
    default:
      return "0";
    }
  }

  /// Every byte of the value that a set writes is the harness's filler.
  std::string filler() const {
    int64_t Bytes = T.WidthUnit == api::Unit::Elements
                        ? T.ElementBytes.integer().value_or(4)
                        : 1;
    return "0x" + std::string(2 * std::clamp<int64_t>(Bytes, 1, 4), 'f');
  }

  std::string skipped(size_t Position) const {
    if (T.has(api::ExecUpdate))
      return "Exec";
    if (T.has(api::GraphNode) && Position == 1)
      return "Graph";
    // How many arguments say "no dependencies" depends on the toolkit.
    if (Name.ends_with("GraphAddNode"))
      return Position == 2 ? "NO_DEPENDENCIES" : "";
    if (T.has(api::GraphNode))
      return Position == 2 ? "nullptr" : "0";
    if (T.Does == Action::Bind)
      return "&Texture";
    return Driver ? "witness::context()" : "0";
  }

  Lines trailing() const {
    Lines Rest;
    if (T.Does == Action::Bind)
      Rest = {"&Sampling", "nullptr"};
    if (Name == "cuMemAllocPitch")
      Rest = {"4"};
    if (Name.ends_with("HostAlloc") || T.Does == Action::Register ||
        T.has(api::Batch))
      Rest = {"0"};
    if (Driver && Name.contains("Mem") &&
        (Name.contains("GraphAdd") || T.has(api::ExecUpdate)))
      Rest = {"witness::context()"};
    if (T.Call->Traits & api::OnStream)
      Rest.push_back("witness::stream()");
    return Rest;
  }

  std::string structure(StringRef Record) {
    if (Record == "cudaExtent" || Record == "cudaPitchedPtr") {
      Lines Parts = Record == "cudaExtent"
                        ? Lines{value(Role::Width), value(Role::Height),
                                value(Role::Depth)}
                        : Lines{value(Role::Dst), value(Role::DstPitch), "0",
                                value(Role::DstRows)};
      if (T.Unset.empty())
        return ("make_" + Record + "(" + llvm::join(Parts, ", ") + ")").str();
    }
    if (Record == "cudaChannelFormatDesc") {
      SetUp.push_back("const auto Format = witness::formatOf(sizeof(T));");
      return "&Format";
    }
    // A set takes two structs, both by value.
    bool ByValue = Record == "cudaExtent" || Record == "cudaPitchedPtr";
    std::string Variable = Record == "cudaExtent" ? "Extent" : Struct.str();
    StringRef Type = Record;
    Type.consume_back("_st");
    SetUp.push_back((Type + " " + Variable + " = {};").str());
    assignFields(Record, Variable, "");
    return ByValue ? Variable : "&" + Variable;
  }

  std::string required(StringRef Path) const {
    if (Path == "srcAccessOrder")
      return Driver ? "CU_MEMCPY_SRC_ACCESS_ORDER_STREAM"
                    : "cudaMemcpySrcAccessOrderStream";
    return Path == "value" ? filler() : "0";
  }

  void assignFields(StringRef Record, const std::string &Variable,
                    const std::string &Prefix) {
    auto Assign = [&](StringRef Member, const std::string &Value) {
      std::string Path = Prefix + Member.str();
      if (llvm::any_of(T.Unset, [&](const UnsetField &F) {
            return namesField(F.Path, Path);
          })) {
        SetUp.push_back("witness::leaveUnset(" + Variable + "." + Path + ");");
        LeftUnset = true;
      } else if (Value != "0" && Value != "nullptr") {
        SetUp.push_back(Variable + "." + Path + " = " + Value + ";");
      }
    };
    const api::Layout &L = *layoutOf(Record, T);
    for (const api::Tag &Tag : L.Tags)
      Assign(Tag.Path, (Driver ? Tag.Driver : Tag.Runtime).str());
    for (const api::Member &M : L.Members) {
      if (M.Means == Role::Required || M.Means == Role::Chosen)
        Assign(M.Path, required(M.Path));
      else if (M.Means != Role::Fields)
        Assign(M.Path, value(M.Means));
      else if (M.Record == "cudaChannelFormatDesc")
        Assign(M.Path, "witness::formatOf(sizeof(T))");
      else
        assignFields(M.Record, Variable, Prefix + M.Path.str() + ".");
    }
    if (Record == "CUgraphNodeParams_st")
      Assign(L.Sets ? "memset.ctx" : "memcpy.copyCtx", "witness::context()");
    if (Record == "CUDA_MEMCPY3D_PEER_st")
      for (StringRef Member : {"srcContext", "dstContext"})
        Assign(Member, "witness::context()");
  }

  const Transfer &T;
  const Plan &P;
  const BlockNames &Names;
  Speller &Spell;
  StringRef Struct, Name;
  bool Driver;
  Lines SetUp;
  bool LeftUnset = false;
};

} // namespace

llvm::Expected<CallText> writeCall(const Transfer &T, const Plan &P,
                                   const BlockNames &Names, Speller &Spell,
                                   StringRef Struct) {
  llvm::ArrayRef<StringRef> Records = T.Call->Records;
  if (size_t(llvm::count(T.Call->Roles, Role::Fields)) != Records.size() ||
      !llvm::all_of(Records, [&](StringRef R) { return layoutOf(R, T); }))
    return refusal("no witness can call " + T.Call->Name);
  return CallWriter(T, P, Names, Spell, Struct).write();
}

} // namespace cudatidy::confirm
