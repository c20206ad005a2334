// Stands between clangd and its client, to add messages of our own.
#ifndef CUDATIDY_EDITORS_RELAY_H
#define CUDATIDY_EDITORS_RELAY_H

#include "llvm/Support/JSON.h"

namespace cudatidy {

/// The virtual functions of clang::clangd::Transport, in its order. Its header
/// is not installed.
struct Transport {
  using Value = llvm::json::Value;

  struct Handler {
    virtual ~Handler() = default;
    virtual bool onNotify(llvm::StringRef Method, Value Params) = 0;
    virtual bool onCall(llvm::StringRef Method, Value Params, Value Id) = 0;
    virtual bool onReply(Value Id, llvm::Expected<Value> Result) = 0;
  };

  virtual ~Transport() = default;
  virtual void notify(llvm::StringRef Method, Value Params) = 0;
  virtual void call(llvm::StringRef Method, Value Params, Value Id) = 0;
  virtual void reply(Value Id, llvm::Expected<Value> Result) = 0;
  virtual llvm::Error loop(Handler &Server) = 0;
};

/// \p Client, through which background::Rebuild now reaches the server too.
std::unique_ptr<Transport> relay(std::unique_ptr<Transport> Client);

} // namespace cudatidy

#endif
