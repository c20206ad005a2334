// Fortran's types as sizes and fields, and what the vendor's modules declare.
#include "frontend/fortran/Scope.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/MathExtras.h"

namespace cudatidy::fortran {

using llvm::StringRef;

constexpr unsigned WordBytes = 8;

/// The runtime's structs, each after those that it holds. A field is a size_t
/// unless a type follows its name.
constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> RuntimeStructs[] =
    {{"cudaExtent", "width height depth"},
     {"cudaPos", "x y z"},
     {"cudaPitchedPtr", "ptr:c_ptr pitch xsize ysize"},
     {"cudaChannelFormatDesc", "x:int y:int z:int w:int f:int"},
     {"cudaMemcpy3DParms",
      "srcArray:c_ptr srcPos:cudapos srcPtr:cudapitchedptr dstArray:c_ptr "
      "dstPos:cudapos dstPtr:cudapitchedptr extent:cudaextent kind:int"},
     {"cudaMemcpy3DPeerParms",
      "srcArray:c_ptr srcPos:cudapos srcPtr:cudapitchedptr srcDevice:int "
      "dstArray:c_ptr dstPos:cudapos dstPtr:cudapitchedptr dstDevice:int "
      "extent:cudaextent"}};

constexpr std::pair<int64_t, llvm::StringLiteral> Constants[] = {
    {0, "cudasuccess cudamemcpyhosttohost c_null_ptr c_null_devptr"},
    {1, "cudamemcpyhosttodevice c_int8_t c_signed_char c_bool c_char int8"},
    {2, "cudamemcpydevicetohost c_int16_t c_short int16"},
    {3, "cudamemcpydevicetodevice"},
    {4, "cudamemcpydefault c_int c_int32_t c_float c_float_complex int32 "
        "real32"},
    {8, "c_long c_long_long c_int64_t c_size_t c_intptr_t c_ptrdiff_t c_double "
        "c_double_complex int64 real64 cuda_count_kind cuda_stream_kind"}};

void Declarations::addLibrary() {
  Void = named(ir::Type::Other, 0, "void");
  auto Add = [&](StringRef Name, Scope &To) -> Entity & {
    Syntax Spelled;
    Spelled.Text = Name.lower();
    return declare(Spelled, To);
  };
  for (auto [Value, Names] : Constants)
    for (StringRef Name : llvm::split(Names, ' ')) {
      Entity &E = Add(Name, *Library);
      E.IsConstant = true;
      E.Folded = Value;
      E.Resolved = Name.starts_with("c_null") ? DataType{pointerTo(Void)}
                                              : intrinsic("integer", 4);
    }
  for (StringRef Name : {"c_ptr", "c_devptr", "cudaarrayptr"}) {
    Entity &E = Add(Name, *Library);
    E.Definition = &open(Scope::Type, nullptr);
    E.Resolved = DataType{pointerTo(Void)};
  }
  for (auto [Name, Fields] : RuntimeStructs) {
    Scope &Struct = open(Scope::Type, nullptr);
    Struct.IsInteroperable = true;
    for (StringRef Field : llvm::split(Fields, ' ')) {
      auto [Own, Type] = Field.split(':');
      Add(Own, Struct).Resolved =
          Type.empty() || Type == "int"
              ? intrinsic("integer", Type.empty() ? WordBytes : 4)
              : typeOf(*Library->Names[Type]);
    }
    Add(Name, *Library).Definition = &Struct;
    typeOf(Struct);
    // The API table knows them as C spells them.
    Struct.Record->Name = Name;
    auto Field = Struct.Record->Fields.begin();
    for (StringRef Spelled : llvm::split(Fields, ' '))
      (Field++)->Name = Spelled.split(':').first;
  }
}

static void flatten(const ir::Type &T, unsigned Offset,
                    std::vector<unsigned> &Scalars) {
  if (T.Fields.empty())
    Scalars.insert(Scalars.end(), {Offset, T.Size});
  for (const ir::Field &F : T.Fields)
    flatten(*F.Of, Offset + F.Offset, Scalars);
}

const ir::Type *Declarations::runtimeTwin(const ir::Type &Own) {
  for (const Entity *Each : Library->Entities) {
    const ir::Type *Twin =
        Each->Definition ? Each->Definition->Record : nullptr;
    if (!Twin || Twin->Size != Own.Size)
      continue;
    std::vector<unsigned> Mine, Theirs;
    flatten(Own, 0, Mine);
    flatten(*Twin, 0, Theirs);
    if (Mine == Theirs)
      return Twin;
  }
  return nullptr;
}

const ir::Type *Declarations::named(ir::Type::KindType Kind, unsigned Size,
                                    const llvm::Twine &Name,
                                    const ir::Type *Element) {
  ir::Type *&Known = Types[{Name.str(), Element}];
  if (!Known) {
    Known = &M.Types.emplace_back();
    Known->Kind = Kind;
    Known->Size = Size;
    Known->Name = M.save(Name.str());
    Known->Element = Element;
  }
  return Known;
}

const ir::Type *Declarations::pointerTo(const ir::Type *Pointee) {
  return named(ir::Type::Pointer, WordBytes, Pointee->Name + " *", Pointee);
}

const ir::Type *Declarations::integer(unsigned Bytes) {
  return intrinsic("integer", Bytes).Of;
}

const ir::Type *Declarations::descriptor(const ir::Type *Element, size_t Rank) {
  ir::Type *&Known = Types[{"descriptor" + std::to_string(Rank), Element}];
  if (Known)
    return Known;
  Known = &M.Types.emplace_back();
  Known->Kind = ir::Type::Record;
  Known->Fields.push_back({"", 0, pointerTo(Element)});
  for (unsigned Number = 1; Number <= 2 * Rank; ++Number) {
    bool IsExtent = Number % 2 == 0;
    Known->Fields.push_back(
        {IsExtent ? "size" : "lbound", Number * WordBytes, integer(),
         IsExtent && Element->Size != 1 ? api::Unit::Elements
                                        : api::Unit::Unknown});
  }
  Known->Size = Known->Fields.size() * WordBytes;
  return Known;
}

DataType Declarations::guess() {
  return {named(ir::Type::Integer, WordBytes, "?"), nullptr, 0, true};
}

DataType Declarations::intrinsic(StringRef Class, int64_t Kind) {
  unsigned Bytes = Class == "complex" ? 2 * Kind : Kind;
  bool Counts = Class == "integer" || Class == "logical";
  return {named(Counts ? ir::Type::Integer : ir::Type::Other, Bytes,
                Class + "*" + llvm::Twine(Bytes)),
          nullptr, Kind};
}

DataType Declarations::resolve(const Syntax &Spec, Scope &In) {
  StringRef Kind = Spec.Kind.rsplit(':').second;
  if (Kind == "Type" || Kind == "Class") {
    Entity *Found = find(Spec[0][0].Text, In);
    if (!Found || !Found->Definition)
      return {named(ir::Type::Other, WordBytes, "type"), nullptr, 0, true};
    DataType Type = typeOf(*Found);
    Type.IsGuess |= Kind == "Class";
    return Type;
  }
  if (Kind == "DoublePrecision" || Kind == "DoubleComplex")
    return intrinsic(Kind == "DoubleComplex" ? "complex" : "real", WordBytes);
  std::string Class = Spec.is("IntegerTypeSpec") ? "integer" : Kind.lower();
  if (!llvm::is_contained({"integer", "logical", "real", "complex"}, Class))
    return {named(ir::Type::Other, WordBytes, "type"), nullptr, 0, true};

  const Syntax &Selector = Spec[0];
  bool InBytes = Selector.is("KindSelector::StarSize");
  std::optional<int64_t> Value =
      Selector ? fold(InBytes ? Selector[0] : Selector, In) : 4;
  if (Value && InBytes && Class == "complex")
    *Value /= 2;
  if (Value > 0 && Value <= 16 && llvm::isPowerOf2_64(*Value))
    return intrinsic(Class, *Value);
  if (Class == "integer" || Class == "logical")
    return guess();
  // Its size is a symbol, like that of a template's parameter.
  return {named(ir::Type::Other, 0,
                Class + " of kind " + Selector.At.text().lower())};
}

static unsigned alignmentOf(const ir::Type &T) {
  if (T.Kind == ir::Type::Array)
    return alignmentOf(*T.Element);
  unsigned Widest = 1;
  for (const ir::Field &F : T.Fields)
    Widest = std::max(Widest, alignmentOf(*F.Of));
  unsigned Parts = T.Name.starts_with("complex") ? 2 : 1;
  return T.Fields.empty() ? std::max(T.Size / Parts, 1U) : Widest;
}

DataType Declarations::typeOf(Scope &Derived) {
  if (Derived.Record)
    return {Derived.Record, &Derived, 0, Derived.HasGuessedLayout};
  ir::Type &T = *(Derived.Record = &M.Types.emplace_back());
  T.Kind = ir::Type::Record;
  T.Name = M.save(Derived.Name ? Derived.Name->Text : "");
  // A struct for the runtime is filled anew for each call.
  if (!Derived.IsInteroperable)
    T.Key = M.save(M.Path + "#" + std::to_string(M.Types.size()));

  std::vector<ir::Field> Fields;
  uint64_t End = 0;
  if (Derived.Extends) {
    Derived.HasGuessedLayout = true;
    Entity *Found = find(Derived.Extends->Text, Derived);
    if (Scope *Parent = Found ? typeOf(*Found).Parts : nullptr;
        Parent && Parent->Record->Size) {
      Fields = Parent->Record->Fields;
      End = Parent->Record->Size;
      for (const auto &Inherited : Parent->Names)
        Derived.Names.try_emplace(Inherited.first(), Inherited.second);
    }
  }
  for (Entity *E : Derived.Entities) {
    const ir::Type *Of = storageOf(*E);
    Derived.HasGuessedLayout |=
        E->IsDeferred || !Of->Size || typeOf(*E).IsGuess;
    E->Field = Fields.size();
    End = llvm::alignTo(End, alignmentOf(*Of));
    // A type that holds itself is an error, and would be endless here.
    if (Of->isAggregate() && !Of->Size) {
      Of = Void;
      E->IsOpaque = true;
    }
    Fields.push_back({M.save(E->spelling()), unsigned(End), Of});
    End += Of->Size ? Of->Size : 2 * WordBytes;
  }
  T.Fields = std::move(Fields);
  End = llvm::alignTo(End, alignmentOf(T));
  T.Size = std::min<uint64_t>(End, limits::TypeBytes);
  Derived.HasGuessedLayout |= T.Size != End;
  return typeOf(Derived);
}

DataType Declarations::typeOf(Entity &E) {
  if (E.Resolved)
    return *E.Resolved;
  if (E.Definition)
    return typeOf(*E.Definition);
  // Stands in if the kind is given in terms of the entity itself.
  E.Resolved = guess();
  const Syntax *Spec = E.TypeSpec;
  char Letter = E.Name.empty() ? '_' : E.Name[0];
  if (!Spec && llvm::isLower(Letter))
    Spec = E.In->Implicit[Letter - 'a'];
  E.Resolved =
      Spec ? resolve(*Spec, *E.In)
           : intrinsic(Letter >= 'i' && Letter <= 'n' ? "integer" : "real", 4);
  return *E.Resolved;
}

DataType Declarations::typeOf(const Syntax &E, Scope &In) {
  if (E.is("Apply") || E.is("Name")) {
    Entity *Found = find((E.is("Name") ? E : E[0]).Text, In);
    return Found && Found->isData() ? typeOf(*Found) : DataType();
  }
  bool IsReal = E.is("RealLiteralConstant");
  if (!IsReal && !E.is("IntLiteralConstant"))
    return {};
  std::optional<int64_t> Kind = E[1] ? fold(E[1], In)
                                : StringRef(E[0].Text).contains('d') ? 8
                                                                     : 4;
  return Kind > 0 && Kind <= 16 ? intrinsic(IsReal ? "real" : "integer", *Kind)
                                : DataType();
}

const ir::Type *Declarations::storageOf(Entity &E) {
  const ir::Type *Of = typeOf(E).Of;
  if (E.hasDescriptor())
    return descriptor(Of, E.Shape.size());
  for (const Dimension &Each : E.Shape) {
    std::optional<int64_t> Lower = *Each.Lower ? fold(*Each.Lower, *E.In) : 1;
    std::optional<int64_t> Upper = fold(*Each.Upper, *E.In);
    std::optional<int64_t> Last =
        Lower && Upper ? llvm::checkedSub(*Upper, *Lower) : std::nullopt;
    int64_t Bytes =
        Last >= 0 && Last < limits::TypeBytes ? (*Last + 1) * Of->Size : 0;
    if (Bytes > limits::TypeBytes)
      Bytes = 0;
    Of = named(ir::Type::Array, Bytes, "array of " + llvm::Twine(Bytes), Of);
  }
  return Of;
}

} // namespace cudatidy::fortran
