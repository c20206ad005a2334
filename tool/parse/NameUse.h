// What a name must be, by the words around it. A wrong guess is a parse error.
#ifndef CUDATIDY_PARSE_NAMEUSE_H
#define CUDATIDY_PARSE_NAMEUSE_H

#include "parse/Words.h"
#include "llvm/ADT/SmallVector.h"

namespace cudatidy {

struct NameUse {
  enum KindType : uint8_t {
    Value,
    FunctionTemplate,
    Type,
    ClassTemplate,
    /// In a `using` or a namespace's alias, where any kind will do.
    Imported,
  };

  /// `a`, `b` and `c` for each name in `a::b::c`.
  llvm::SmallVector<llvm::StringRef, 3> Path;
  /// Which of those was asked about.
  size_t Position = 0;
  /// What the last one is.
  KindType Kind = Value;
  /// For a class template, the `Ptr` of `Cloud<T>::Ptr` if that is a type.
  llvm::StringRef MemberType = {};

  bool isScope() const { return Position + 1 < Path.size(); }
  bool namesType() const { return Kind == Type || Kind == ClassTemplate; }
};

NameUse useOfName(const Words &File, int Index);

} // namespace cudatidy

#endif
