// Reads descriptions of libraries.
#include "api/Classes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace cudatidy::api {
namespace {

/// Where a word may stand.
enum Position : unsigned {
  Argument = 1 << 0,
  Parameter = 1 << 1,
  OfField = 1 << 2,
  OfMethod = 1 << 3,
  OfFunction = 1 << 4,
  OfCall = OfMethod | OfFunction,
  Held = Parameter | OfField | OfCall,
};

using M = Meaning;
constexpr struct {
  StringLiteral Word;
  Meaning Means;
  unsigned Stands;
  /// A memory space may follow.
  bool HasSpace = false;
} Vocabulary[] = {
    {"data", M::Data, Held, true},
    {"count", M::Count, Held | Argument},
    {"elements", M::Count, Held},
    {"element-size", M::ElementSize, OfField | OfCall},
    {"rows", M::Rows, Held},
    {"columns", M::Columns, Held},
    {"pitch", M::Pitch, Held},
    {"stream", M::Stream, Held},
    {"bytes", M::Bytes, Parameter | OfCall},
    {"element", M::Element, Argument | OfMethod},
    {"shape", M::Shape, Argument},
    {"_", M::Any, Argument | Parameter},
    {"index", M::Index, Parameter},
    {"row", M::Row, Parameter},
    {"object", M::Object, Parameter},
    {"to", M::To, Parameter, true},
    {"from", M::From, Parameter, true},
    {"out", M::Out, Parameter},
    {"allocate", M::Allocate, OfCall, true},
    {"adopt", M::Adopt, OfCall},
    {"make", M::Make, OfFunction},
    {"append", M::Append, OfMethod},
    {"iterate", M::Iterate, OfMethod},
    {"change", M::Change, OfMethod},
    {"copy", M::Copy, OfCall},
    {"set", M::Set, OfCall},
    {"number", M::Number, Argument | OfCall},
    {"new", M::New, OfMethod},
    {"nothing", M::Nothing, OfCall},
};

bool isName(StringRef Text) {
  return all_of(split(Text, "::"), [](StringRef Part) {
    return !Part.empty() && !isDigit(Part[0]) &&
           all_of(Part, [](char C) { return isAlnum(C) || C == '_'; });
  });
}

bool isBuiltinType(StringRef Name) {
  Name.consume_front("unsigned ");
  return is_contained({"char", "short", "int", "long", "float", "double"},
                      Name);
}

/// What a signature lacks for what it is said to do, or null.
const char *flawOf(const Signature &S, bool IsMember) {
  auto Has = [&](Meaning Means) { return S.find(Means).has_value(); };
  const bool HasSize = Has(M::Count) || Has(M::Bytes);
  switch (S.Does.Means) {
  case M::Copy:
    return !HasSize || Has(M::To) + Has(M::From) + IsMember < 2
               ? "a copy needs `to`, `from`, and `bytes` or `count`"
               : nullptr;
  case M::Set:
    return !HasSize || !(Has(M::To) || IsMember)
               ? "a set needs `to`, and `bytes` or `count`"
               : nullptr;
  case M::Allocate:
    return !IsMember && (!HasSize || S.Does.Where == Space::Unknown)
               ? "a function that allocates needs `bytes` or `count`, and a "
                 "memory space after `allocate`"
               : nullptr;
  case M::Append:
    return S.Parameters.size() != 1 ? "`append` needs one parameter" : nullptr;
  default:
    return nullptr;
  }
}

class Reader {
public:
  Reader(StringRef Text, StringRef Path)
      : Input(MemoryBufferRef(Text, Path), Sources) {
    Result.Path = Path.str();
    Sources.setDiagHandler(
        [](const SMDiagnostic &Said, void *First) {
          if (auto &Text = *static_cast<std::string *>(First); Text.empty())
            Text = (Said.getFilename() + ":" + Twine(Said.getLineNo()) + ": " +
                    Said.getMessage())
                       .str();
        },
        &Problem);
  }

  Expected<Libraries> read() {
    bool HasVersion = false;
    yaml::Node *Root = Input.begin()->getRoot();
    forEach(Root, [&](StringRef Key, yaml::Node *Value) {
      if (Key == "version") {
        HasVersion = true;
        if (text(Value) != "1")
          fail(Value, "this cuda-tidy reads only version 1");
      } else if (Key == "classes") {
        forEach(Value, [&](StringRef Name, yaml::Node *Record) {
          readClass(Name, Record);
        });
      } else if (Key == "functions") {
        forEach(Value, [&](StringRef Written, yaml::Node *Does) {
          Result.Functions.push_back(signature(Written, Does, false));
        });
      } else if (Key == "aliases") {
        forEach(Value, [&](StringRef Name, yaml::Node *Target) {
          readAlias(Name, Target);
        });
      } else {
        fail(Value, "unknown key '" + Key + "'");
      }
    });
    if (!HasVersion && Problem.empty())
      Problem = Result.Path + ": `version: 1` is missing";
    if (!Problem.empty())
      return createStringError(Problem);
    return std::move(Result);
  }

private:
  void fail(yaml::Node *At, const Twine &Why) { Input.printError(At, Why); }

  std::string text(yaml::Node *Node) {
    SmallString<64> Storage;
    if (auto *Scalar = dyn_cast_or_null<yaml::ScalarNode>(Node))
      return Scalar->getValue(Storage).str();
    fail(Node, "expected a word");
    return "";
  }

  void forEach(yaml::Node *Node,
               function_ref<void(StringRef, yaml::Node *)> Read) {
    auto *Map = dyn_cast_or_null<yaml::MappingNode>(Node);
    if (!Map)
      return fail(Node, "expected lines of `key: value`");
    for (yaml::KeyValueNode &Entry : *Map) {
      std::string Key = text(Entry.getKey());
      if (yaml::Node *Value = Entry.getValue(); Value && Problem.empty())
        Read(Key, Value);
    }
  }

  bool truth(yaml::Node *Node) {
    std::optional<bool> Said = yaml::parseBool(text(Node));
    if (!Said)
      fail(Node, "expected `true` or `false`");
    return Said.value_or(false);
  }

  Space space(yaml::Node *Node) {
    std::optional<Space> Named = spaceNamed(text(Node));
    if (!Named)
      fail(Node, "expected `host`, `pinned`, `device` or `managed`");
    return Named.value_or(Space::Unknown);
  }

  Term term(StringRef Text, Position At, yaml::Node *Node) {
    Text = Text.trim();
    auto [Word, Rest] = Text.split(' ');
    // `device` is short for `data device`.
    if (spaceNamed(Text))
      std::tie(Word, Rest) = std::pair("data", Text);
    std::optional<Space> Where = spaceNamed(Rest.trim());
    std::vector<StringRef> Allowed;
    for (const auto &Each : Vocabulary) {
      if (!(Each.Stands & At))
        continue;
      if (Each.Word == Word && (Rest.empty() || (Each.HasSpace && Where)))
        return {Each.Means, Where.value_or(Space::Unknown)};
      Allowed.push_back(Each.Word);
    }
    fail(Node, "'" + Text + "' is none of: " + join(Allowed, ", "));
    return {};
  }

  const Class *knownClass(StringRef Name, yaml::Node *Node) {
    const Class *Found = Result.findClass(Name);
    if (!Found && !Result.Path.empty())
      Found = builtinLibraries().findClass(Name);
    if (!Found)
      fail(Node, "no class '" + Name + "' is described before this");
    return Found;
  }

  Signature signature(StringRef Written, yaml::Node *Node, bool IsMember) {
    Signature S;
    S.IsField = !Written.consume_back(")");
    auto [Name, List] = Written.rsplit('(');
    S.Name = Name.trim().str();
    bool IsOperator = IsMember && Name.starts_with("operator") && !S.IsField;
    if ((!IsOperator && !isName(S.Name)) || (S.IsField && !IsMember) ||
        (IsMember && Name.contains("::")))
      fail(Node, "expected `name(parameters)`, not '" + Written + "'");
    S.IsOpen = List.consume_back("...");
    SmallVector<StringRef> Parameters;
    SplitString(List.trim(), Parameters, ",");
    for (StringRef Each : Parameters)
      S.Parameters.push_back(term(Each, Parameter, Node));

    std::string Said = text(Node);
    if (StringRef Made = Said; !IsMember && Made.consume_front("new ")) {
      S.Does.Means = M::New;
      S.Result = Made.str();
      knownClass(Made, Node);
      return S;
    }
    S.Does = term(Said,
                  S.IsField  ? OfField
                  : IsMember ? OfMethod
                             : OfFunction,
                  Node);
    if (const char *Flaw = flawOf(S, IsMember))
      fail(Node, Flaw);
    return S;
  }

  void readClass(StringRef Written, yaml::Node *Record) {
    Class C;
    auto [Name, List] = Written.split('<');
    C.Name = Name.str();
    if (!isName(Name) || (Name != Written && !List.consume_back(">")))
      fail(Record, "expected a class's name, not '" + Written + "'");
    if (Result.findClass(Name))
      fail(Record, "'" + Name + "' is described twice");
    SmallVector<StringRef> Arguments;
    SplitString(List, Arguments, ",");
    for (StringRef Each : Arguments)
      C.Arguments.push_back(term(Each, Argument, Record));

    forEach(Record, [&](StringRef Key, yaml::Node *Value) {
      if (Key == "like") {
        if (const Class *Model = knownClass(text(Value), Value))
          append_range(C.Members, Model->Members);
      } else if (Key == "element") {
        if (!isBuiltinType(C.Element = text(Value)))
          fail(Value, "expected a built-in type, such as `char` or `float`");
      } else if (Key == "memory" && isa<yaml::MappingNode>(Value)) {
        forEach(Value, [&](StringRef Named, yaml::Node *Where) {
          C.MemoryByArgument.emplace_back(Named, space(Where));
        });
      } else if (Key == "memory") {
        C.Memory = space(Value);
      } else if (Key == "exact") {
        C.IsExact = truth(Value);
      } else if (Key == "inline") {
        C.IsInline = truth(Value);
      } else if (Key == "members") {
        forEach(Value, [&](StringRef Member, yaml::Node *Does) {
          C.Members.push_back(signature(Member, Does, true));
        });
      } else {
        fail(Value, "unknown key '" + Key + "'");
      }
    });
    Result.Classes.push_back(std::move(C));
  }

  void readAlias(StringRef Name, yaml::Node *Node) {
    std::string Target = text(Node);
    auto [Named, Element] = StringRef(Target).split('<');
    const Class *C = knownClass(Named, Node);
    bool Fits = !C || (C->Arguments.empty() ? Named == Target
                                            : Element.consume_back(">") &&
                                                  isBuiltinType(Element));
    if (!isName(Name) || !Fits)
      fail(Node, "expected `name: class` or `name: template<built-in type>`");
    Result.Aliases.emplace_back(Name, Target);
  }

  SourceMgr Sources;
  yaml::Stream Input;
  std::string Problem;
  Libraries Result;
};

} // namespace

std::optional<size_t> Signature::find(Meaning Means) const {
  for (auto [Number, Each] : enumerate(Parameters))
    if (Each.Means == Means)
      return Number;
  return std::nullopt;
}

bool Class::has(Meaning Means) const {
  return any_of(Members,
                [&](const Signature &S) { return S.Does.Means == Means; });
}

const Class *Libraries::findClass(StringRef Name) const {
  auto Found = find_if(Classes, [&](const Class &C) { return C.Name == Name; });
  return Found == Classes.end() ? nullptr : &*Found;
}

Unit unitOf(Meaning Means) {
  return Means == M::Bytes || Means == M::ElementSize ? Unit::Bytes
         : Means == M::Count                          ? Unit::Elements
         : Means == M::Pitch                          ? Unit::Pitch
                                                      : Unit::Unknown;
}

std::optional<Space> spaceNamed(StringRef Word) {
  return StringSwitch<std::optional<Space>>(Word)
      .Case("host", Space::Host)
      .Case("pinned", Space::Pinned)
      .Case("device", Space::Device)
      .Case("managed", Space::Managed)
      .Default(std::nullopt);
}

Expected<Libraries> readLibraries(StringRef Text, StringRef Path) {
  return Reader(Text, Path).read();
}

Expected<Libraries> userLibraries(StringRef Source, vfs::FileSystem &Disk) {
  for (StringRef Folder = sys::path::parent_path(Source); !Folder.empty();
       Folder = sys::path::parent_path(Folder)) {
    SmallString<256> Path(Folder);
    sys::path::append(Path, LibrariesFile);
    if (!Disk.exists(Path))
      continue;
    auto Text = Disk.getBufferForFile(Path);
    if (!Text)
      return createFileError(Path, Text.getError());
    return readLibraries((*Text)->getBuffer(), Path);
  }
  return Libraries();
}

} // namespace cudatidy::api
