#include "model/Source.h"

namespace cudatidy {

llvm::StringRef Site::path() const {
  return File ? llvm::StringRef(File->Path) : llvm::StringRef();
}

llvm::StringRef Site::text() const {
  return File ? File->Text.substr(Offset, Length) : llvm::StringRef();
}

bool Site::contains(const Site &Inner) const {
  return File && path() == Inner.path() && Offset <= Inner.Offset &&
         Inner.end() <= end();
}

} // namespace cudatidy
