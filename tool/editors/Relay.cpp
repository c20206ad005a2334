#include "editors/Relay.h"
#include "editors/Background.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include <mutex>

using namespace llvm;

namespace cudatidy {
namespace {

/// The server takes one message at a time.
std::mutex Lock;
/// Null once it takes no more.
Transport::Handler *Server = nullptr;
/// The URI and the version of each open file, by its path.
StringMap<json::Object> Documents;

std::string pathOf(StringRef Uri) {
  std::string Path;
  Uri.consume_front("file:");
  if (Uri.consume_front("//"))
    Uri = Uri.substr(Uri.find('/'));
  for (; !Uri.empty(); Uri = Uri.drop_front())
    if (uint8_t Byte = 0; Uri.size() > 2 && Uri[0] == '%' &&
                          tryGetHexFromNibbles(Uri[1], Uri[2], Byte)) {
      Path += char(Byte);
      Uri = Uri.drop_front(2);
    } else {
      Path += Uri[0];
    }
  return absolutePath(Path);
}

void follow(StringRef Method, const json::Value &Params) {
  const json::Object *All = Params.getAsObject();
  const json::Object *Document = All ? All->getObject("textDocument") : nullptr;
  if (!Document || !Method.consume_front("textDocument/did"))
    return;
  const StringRef Uri = Document->getString("uri").value_or("");
  if (Method == "Open" || Method == "Change") {
    background::open(pathOf(Uri));
    Documents[pathOf(Uri)] = json::Object{
        {"uri", Uri.str()}, {"version", Document->getInteger("version")}};
  } else if (Method == "Close") {
    Documents.erase(pathOf(Uri));
    background::close(pathOf(Uri));
  } else if (Method == "Save") {
    background::noteSave();
  }
}

/// An edit that changes nothing. One that demanded diagnostics could keep
/// clangd from shutting down.
void rebuild(StringRef Path) {
  std::lock_guard Hold(Lock);
  if (auto Open = Documents.find(Path); Server && Open != Documents.end())
    Server->onNotify("textDocument/didChange",
                     json::Object{{"textDocument", json::Object(Open->second)},
                                  {"contentChanges", json::Array()}});
}

class Relay : public Transport, Transport::Handler {
public:
  explicit Relay(std::unique_ptr<Transport> Client)
      : Client(std::move(Client)) {}

  void notify(StringRef Method, Value Params) override {
    Client->notify(Method, std::move(Params));
  }
  void call(StringRef Method, Value Params, Value Id) override {
    Client->call(Method, std::move(Params), std::move(Id));
  }
  void reply(Value Id, Expected<Value> Result) override {
    Client->reply(std::move(Id), std::move(Result));
  }
  Error loop(Handler &Inner) override {
    Server = &Inner;
    Error End = Client->loop(*this);
    std::lock_guard Hold(Lock);
    Server = nullptr;
    return End;
  }

private:
  bool onNotify(StringRef Method, Value Params) override {
    std::lock_guard Hold(Lock);
    follow(Method, Params);
    return Server->onNotify(Method, std::move(Params));
  }
  bool onCall(StringRef Method, Value Params, Value Id) override {
    // clangd's own request to finish all that is under way.
    if (Method == "sync")
      background::waitUntilIdle();
    std::lock_guard Hold(Lock);
    return Server->onCall(Method, std::move(Params), std::move(Id));
  }
  bool onReply(Value Id, Expected<Value> Result) override {
    std::lock_guard Hold(Lock);
    return Server->onReply(std::move(Id), std::move(Result));
  }

  std::unique_ptr<Transport> Client;
};

} // namespace

std::unique_ptr<Transport> relay(std::unique_ptr<Transport> Client) {
  background::Rebuild = rebuild;
  return std::make_unique<Relay>(std::move(Client));
}

} // namespace cudatidy
