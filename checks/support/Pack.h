// Values as bytes, for pipes and the cache. Only the same build can read them.
//
// A struct takes part through one function, `fields(Archive &, Struct &)`, that
// hands its members to the archive. The same function writes and reads. What
// several pointers share is still shared once it is read.
#ifndef CUDATIDY_SUPPORT_PACK_H
#define CUDATIDY_SUPPORT_PACK_H

#include "support/Hash.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/LEB128.h"
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace cudatidy {

/// Owns what the StringRefs and plain pointers of a value refer to.
struct Pool {
  llvm::StringRef save(llvm::StringRef Text) {
    return Strings.insert(Text).first->first();
  }

  llvm::StringSet<> Strings;
  std::vector<std::shared_ptr<const void>> Objects;
};

class Packer {
public:
  static constexpr bool Reads = false;
  template <class... Ts> void operator()(const Ts &...Values) {
    (put(Values), ...);
  }
  /// Adds \p Count parts, which Unpacker::readPart can read later, in any
  /// order. They may point only to what came before them.
  void addParts(size_t Count, llvm::function_ref<void(size_t)> Add) {
    std::string Before = std::move(Bytes);
    std::vector<std::string> Parts;
    NamesOfParts.emplace();
    for (size_t Number = 0; Number < Count; ++Number) {
      Bytes.clear();
      Add(Number);
      Parts.push_back(Bytes);
    }
    Bytes = std::move(Before);
    (*this)(*std::exchange(NamesOfParts, std::nullopt), Parts);
  }
  std::string Bytes;

private:
  void put(const std::string &Text) {
    put(Text.size());
    Bytes += Text;
  }
  void put(llvm::StringRef Name) {
    auto [Entry, IsNew] = Names.try_emplace(Name, Names.size());
    put(Entry->second);
    if (IsNew && NamesOfParts)
      NamesOfParts->push_back(Name.str());
    else if (IsNew)
      put(Name.str());
  }
  template <class T> void put(const std::vector<T> &Items) { putList(Items); }
  template <class T, unsigned N> void put(const llvm::SmallVector<T, N> &List) {
    putList(List);
  }
  /// The items of a deque stay in place, so later pointers may name them.
  template <class T> void put(const std::deque<T> &Items) {
    for (const T &Item : Items)
      Objects.try_emplace(&Item, Objects.size() + 1);
    putList(Items);
  }
  template <class List> void putList(const List &Items) {
    put(Items.size());
    for (const auto &Item : Items)
      put(Item);
  }
  template <class A, class B> void put(const std::pair<A, B> &Both) {
    (*this)(Both.first, Both.second);
  }
  template <class T> void put(const std::optional<T> &Maybe) {
    put(Maybe.has_value());
    if (Maybe)
      put(*Maybe);
  }
  template <class... Ts> void put(const std::variant<Ts...> &Choice) {
    put(Choice.index());
    std::visit(*this, Choice);
  }
  template <class T> void put(const std::shared_ptr<T> &Shared) {
    put(Shared.get());
  }
  template <class T> void put(T *const &Pointer) {
    if (!Pointer)
      return put(0);
    auto [Entry, IsNew] = Objects.try_emplace(Pointer, Objects.size() + 1);
    put(Entry->second);
    if (IsNew)
      put(*Pointer);
  }
  template <class T> void put(const T &Value) {
    if constexpr (std::is_class_v<T>) {
      fields(*this, const_cast<T &>(Value));
    } else {
      std::array<uint8_t, 10> Digits;
      Bytes.append(reinterpret_cast<const char *>(Digits.data()),
                   llvm::encodeSLEB128(int64_t(Value), Digits.data()));
    }
  }

  llvm::StringMap<unsigned> Names;
  std::optional<std::vector<std::string>> NamesOfParts;
  llvm::DenseMap<const void *, unsigned> Objects;
};

/// Damaged bytes give a damaged value and no crash; readAll() then tells.
class Unpacker {
public:
  static constexpr bool Reads = true;
  /// The StringRefs that are read point into \p Bytes.
  Unpacker(llvm::StringRef Bytes, Pool &Owner) : Rest(Bytes), Owner(Owner) {}
  template <class... Ts> void operator()(Ts &...Values) { (get(Values), ...); }
  bool readAll() const { return !Damaged && Rest.empty(); }
  llvm::StringRef takeRest() { return std::exchange(Rest, {}); }

  /// What Packer::addParts wrote, still packed.
  std::vector<llvm::StringRef> skipParts() {
    for (size_t Left = count(); Left; --Left)
      Names.push_back(text());
    std::vector<llvm::StringRef> Parts(count());
    for (llvm::StringRef &Each : Parts)
      Each = text();
    return Parts;
  }
  template <class... Ts> bool readPart(llvm::StringRef Part, Ts &...Values) {
    Rest = Part;
    (*this)(Values...);
    return readAll();
  }

private:
  struct Object {
    std::shared_ptr<const void> Address;
    const void *Type;
  };
  template <class T> static inline char TypeTag = 0;

  int64_t number() {
    // Most take one byte.
    if (!Rest.empty() && uint8_t(Rest[0]) < 64)
      return std::exchange(Rest, Rest.drop_front())[0];
    unsigned Length = 0;
    const char *Problem = nullptr;
    int64_t Value = llvm::decodeSLEB128(Rest.bytes_begin(), &Length,
                                        Rest.bytes_end(), &Problem);
    Damaged |= Problem != nullptr;
    Rest = Rest.substr(Length);
    return Damaged ? 0 : Value;
  }
  /// A count of things that take at least a byte each.
  size_t count() {
    size_t Count = number();
    Damaged |= Count > Rest.size();
    return Damaged ? 0 : Count;
  }
  llvm::StringRef text() {
    size_t Length = count();
    return std::exchange(Rest, Rest.substr(Length)).take_front(Length);
  }

  void get(std::string &Text) { Text = text().str(); }
  void get(llvm::StringRef &Name) {
    size_t Number = number();
    if (Number == Names.size())
      Names.push_back(text());
    Damaged |= Number >= Names.size();
    Name = Damaged ? "" : Names[Number];
  }
  template <class T> void get(std::vector<T> &Items) { getList(Items); }
  template <class T, unsigned N> void get(llvm::SmallVector<T, N> &Items) {
    getList(Items);
  }
  template <class T> void get(std::deque<T> &Items) {
    Items.resize(count());
    for (T &Item : Items)
      Objects.push_back({{std::shared_ptr<void>(), &Item}, &TypeTag<T>});
    llvm::for_each(Items, std::ref(*this));
  }
  template <class List> void getList(List &Items) {
    Items.resize(count());
    llvm::for_each(Items, std::ref(*this));
  }
  template <class A, class B> void get(std::pair<A, B> &Both) {
    (*this)(Both.first, Both.second);
  }
  template <class T> void get(std::optional<T> &Maybe) {
    if (number())
      get(Maybe.emplace());
  }
  template <class... Ts> void get(std::variant<Ts...> &Choice) {
    int64_t Index = number();
    ((Index-- == 0 ? get(Choice.template emplace<Ts>()) : void()), ...);
  }
  template <class T> const Object *object() {
    size_t Number = number();
    if (Number == Objects.size() + 1) {
      auto New = std::make_shared<T>();
      Objects.push_back({New, &TypeTag<T>});
      get(*New);
    }
    Damaged |= Number > Objects.size() ||
               (Number && Objects[Number - 1].Type != &TypeTag<T>);
    return Number && !Damaged ? &Objects[Number - 1] : nullptr;
  }
  template <class T> void get(std::shared_ptr<const T> &Shared) {
    const Object *Found = object<T>();
    Shared =
        Found ? std::static_pointer_cast<const T>(Found->Address) : nullptr;
  }
  template <class T> void get(const T *&Pointer) {
    size_t Known = Objects.size();
    const Object *Found = object<T>();
    Pointer = Found ? static_cast<const T *>(Found->Address.get()) : nullptr;
    if (Found && Objects.size() > Known)
      Owner.Objects.push_back(Found->Address);
  }
  template <class T> void get(T &Value) {
    if constexpr (std::is_class_v<T>)
      fields(*this, Value);
    else
      Value = static_cast<T>(number());
  }

  llvm::StringRef Rest;
  Pool &Owner;
  std::vector<llvm::StringRef> Names;
  std::vector<Object> Objects;
  bool Damaged = false;
};

template <class... Ts> std::string pack(const Ts &...Values) {
  Packer Archive;
  Archive(Values...);
  return std::move(Archive.Bytes);
}

/// Returns whether the bytes held exactly one such value.
template <class T> bool unpack(llvm::StringRef Bytes, T &Value, Pool &Owner) {
  Unpacker Archive(Owner.save(Bytes), Owner);
  Archive(Value);
  return Archive.readAll();
}

/// For a value that holds no StringRef and no plain pointer.
template <class T> std::optional<T> unpack(llvm::StringRef Bytes) {
  T Value;
  Pool Unused;
  Unpacker Archive(Bytes, Unused);
  Archive(Value);
  if (!Archive.readAll())
    return std::nullopt;
  return Value;
}

} // namespace cudatidy

#endif
