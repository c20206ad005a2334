// Builds findings straight from the model, with no program behind them.
#ifndef CUDATIDY_TEST_GPU_FORGERY_H
#define CUDATIDY_TEST_GPU_FORGERY_H

#include "model/Finding.h"

namespace cudatidy::test {

using api::Space;

/// An image of floats, nx by ny, and the usual operations on it.
class Forgery {
public:
  SymbolTable Symbols;
  Polynomial Float{Symbols.sizeOf(sizeof(float))};
  Polynomial Nx = input("nx"), Ny = input("ny"), Nz = input("nz");

  Polynomial input(llvm::StringRef Name) {
    return Polynomial(Symbols.fresh(Symbol::Input, Name));
  }
  Polynomial constant(llvm::StringRef Name, int64_t Value) {
    return Polynomial(Symbols.constant(Value, Name, {}));
  }
  Polynomial index(llvm::StringRef Name, const Polynomial &Bound) {
    return Polynomial(Symbols.freshIndex(Name, Bound));
  }
  Polynomial pitchFor(const Polynomial &Row) {
    return Polynomial(Symbols.pitchFor(Row));
  }
  Polynomial quotient(const Polynomial &Left, const Polynomial &Right) {
    return Polynomial(Symbols.quotient(Left, Right));
  }
  Polynomial row() const { return Nx * Float; }
  Polynomial pitch() { return pitchFor(row()); }

  static Endpoint packed(llvm::StringRef Name, Space Where,
                         const Polynomial &Row, const Polynomial &Rows,
                         const Polynomial &Slices = 1) {
    Buffer B = named(Name, Buffer::Linear, Where);
    B.Bytes = Row * Rows * Slices;
    return linear(B, Row, Rows);
  }

  Endpoint pitched(llvm::StringRef Name, const Polynomial &Row,
                   const Polynomial &Rows, const Polynomial &Slices = 1) {
    Buffer B = named(Name, Buffer::Pitched, Space::Device);
    B.Width = Row;
    B.Rows = Rows;
    B.Slices = Slices;
    B.Pitch = pitchFor(Row);
    B.Bytes = B.Pitch.Shape * Rows * Slices;
    return linear(B, B.Pitch.Shape, Rows);
  }

  static Endpoint array(const Polynomial &Width, const Polynomial &Rows,
                        const Polynomial &Slices = 0) {
    Buffer B = named("texels", Buffer::Array, Space::Device);
    B.Width = Width;
    B.Rows = Rows;
    B.Slices = Slices;
    Endpoint Side;
    Side.Array = pointerTo(B);
    return Side;
  }

  Endpoint host() const { return packed("host", Space::Host, row(), Ny); }
  Endpoint image() { return pitched("image", row(), Ny); }

  /// The kind is the one that suits the sides.
  Transfer transfer(const api::Function &Call, Endpoint Dst, Endpoint Src,
                    std::vector<Polynomial> Extent, unsigned Traits = 0) const {
    Transfer T;
    T.Call = &Call;
    T.Does = Call.Does;
    T.Traits = Call.Traits | Traits;
    T.Dimensions = Extent.size();
    Extent.resize(3, 1);
    T.Width = Extent[0];
    T.Height = Extent[1];
    T.Depth = Extent[2];
    auto OnDevice = [](const Endpoint &Side) {
      return Side.buffer() && Side.buffer()->Space == Space::Device;
    };
    T.Kind = Polynomial(OnDevice(Dst) + 2 * OnDevice(Src));
    T.Dst = std::move(Dst);
    T.Src = std::move(Src);
    if (T.has(api::WidthInElements))
      T.WidthUnit = api::Unit::Elements;
    T.ElementBytes = Call.ElementBytes ? Call.ElementBytes : Float;
    return T;
  }

  Transfer transfer(llvm::StringRef Call, Endpoint Dst, Endpoint Src,
                    std::vector<Polynomial> Extent, unsigned Traits = 0) const {
    return transfer(*api::findFunction(Call, 99), std::move(Dst),
                    std::move(Src), std::move(Extent), Traits);
  }

  Transfer upload() {
    return transfer("cudaMemcpy2D", image(), host(), {row(), Ny});
  }

  /// For the calls that take a cudaMemcpy3DParms.
  Transfer uploadToArray(llvm::StringRef Call) const {
    return transfer(Call, array(Nx, Ny), host(), {Nx, Ny, 1},
                    api::ArrayCountsElements);
  }

  static Access load(const Endpoint &From, const Polynomial &Offset) {
    Access A;
    A.OnDevice = true;
    A.Where = From.Linear;
    A.Where.Offset = Offset;
    return A;
  }

  template <class Kind>
  static Finding finding(llvm::StringRef Check, Kind Written, Kind Corrected,
                         Evidence::OutcomeType Expected = Evidence::Fails,
                         std::vector<Evidence::Operation> Earlier = {}) {
    Finding F;
    F.Check = F.Fingerprint = Check.str();
    F.At.Path = "forged.cu";
    F.Message = "forged";
    F.Proof = std::make_shared<Evidence>(
        Evidence{std::move(Written), std::move(Corrected), Expected,
                 std::move(Earlier)});
    return F;
  }

private:
  static Buffer named(llvm::StringRef Name, Buffer::KindType Kind,
                      Space Where) {
    Buffer B;
    B.Name = Name.str();
    B.Kind = Kind;
    B.Space = Where;
    B.Holds = {sizeof(float), Element::Data, "float"};
    return B;
  }

  static Pointer pointerTo(const Buffer &B) {
    return {Pointer::Valid, std::make_shared<Buffer>(B), Polynomial(), B.Holds};
  }

  static Endpoint linear(const Buffer &B, const Polynomial &Pitch,
                         const Polynomial &Rows) {
    Endpoint Side;
    Side.Linear = pointerTo(B);
    Side.Pitch = Pitch;
    Side.SliceRows = Rows;
    return Side;
  }
};

/// A copy of \p Original after \p Change.
template <class T, class Changer> T with(T Original, Changer Change) {
  Change(Original);
  return Original;
}

} // namespace cudatidy::test

#endif
