#include "parse/StandIns.h"
#include "frontend/clang/Catalogue.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace cudatidy {

using api::Meaning;

/// \p Declare gets the last part of \p Name.
static std::string within(StringRef Name,
                          function_ref<std::string(StringRef)> Declare) {
  auto [Outer, Rest] = Name.split("::");
  if (Rest.empty())
    return Declare(Name);
  return formatv("namespace {0} {{ {1} }", Outer, within(Rest, Declare));
}

static std::string absent(StringRef Name) {
  return ("::" + lowering::AbsentNamespace + "::" + Name).str();
}

/// `T` is the type that the caller names, or else the element.
static StringRef typeOf(const api::Signature &S) {
  switch (S.Does.Means) {
  case Meaning::Data:
    return "T *";
  case Meaning::Element:
    return "T &";
  case Meaning::Rows:
  case Meaning::Columns:
    return "int";
  case Meaning::Count:
  case Meaning::Bytes:
  case Meaning::ElementSize:
  case Meaning::Pitch:
  case Meaning::Number:
    return "__SIZE_TYPE__";
  case Meaning::Stream:
    return "::__cuda_tidy::Stream";
  case Meaning::Allocate:
    return S.find(Meaning::Out) ? "int" : "T *";
  default:
    return "int";
  }
}

/// Which arguments fit is for the record to say, so any are taken.
static std::string memberOf(const api::Class &C, StringRef Own,
                            const api::Signature &S) {
  StringRef Name = S.Name, Type = typeOf(S);
  if (S.IsField)
    return formatv("{0} {1};",
                   S.Does.Means != Meaning::Data ? Type
                   : C.Arguments.empty() && C.Element.empty()
                       ? "unsigned char *"
                       : "Element *",
                   Name);
  if (Name == "operator auto")
    return formatv("operator {0}() const;",
                   S.Does.Means == Meaning::Data ? "Element *" : Type);
  if (Name == "operator[]")
    return "template <class T = Element> T &operator[](long) const;";
  if (Name == "constructor" || Name.starts_with("operator"))
    return "";
  bool IsConst = !is_contained(
      {Meaning::Allocate, Meaning::Adopt, Meaning::Append}, S.Does.Means);
  return formatv(
      "template <class T = Element, class... A> {0} {1}(A &&...) {2};",
      S.Does.Means == Meaning::New ? Own : Type, Name, IsConst ? "const" : "");
}

static std::string classOf(const api::Class &C, StringRef Own) {
  std::string Head, Element = C.Element.empty() ? "void" : C.Element;
  StringRef Rest = "class...";
  for (auto [Number, Each] : enumerate(C.Arguments)) {
    bool IsNumber =
        Each.Means == Meaning::Count || Each.Means == Meaning::Number;
    Head +=
        formatv(IsNumber ? "long A{0} = 0, " : "class A{0} = void, ", Number);
    Rest = IsNumber ? "long..." : "class...";
    if (Each.Means == Meaning::Element)
      Element = formatv("A{0}", Number);
    else if (Each.Means == Meaning::Shape)
      Element =
          formatv("typename ::__cuda_tidy::Innermost<A{0}>::type", Number);
  }
  if (!Head.empty())
    Head = formatv("template <{0}{1}> ", Head, Rest);

  std::string Members;
  std::set<StringRef> Names;
  for (const api::Signature &Each : reverse(C.Members))
    if (Names.insert(Each.Name).second)
      Members += memberOf(C, Own, Each) + "\n";
  return formatv("{0}struct {1} : ::__cuda_tidy::Described {{\n"
                 "typedef {2} Element;\n"
                 "template <class... A> {1}(const A &...);\n{3}};",
                 Head, Own, Element, Members);
}

static std::string functionOf(const api::Signature &S, StringRef Own) {
  std::vector<std::string> Types = {"class T = void"}, Parameters;
  for (auto [Number, Each] : enumerate(S.Parameters)) {
    std::string Free = formatv("A{0}", Number);
    if (api::unitOf(Each.Means) != api::Unit::Unknown) {
      Parameters.emplace_back("__SIZE_TYPE__");
      continue;
    }
    Types.push_back("class " + Free);
    bool IsPointer =
        is_contained({Meaning::Data, Meaning::To, Meaning::From}, Each.Means);
    Parameters.push_back(Free + (IsPointer ? " *" : " &&"));
  }
  if (S.IsOpen) {
    Types.emplace_back("class... Rest");
    Parameters.emplace_back("Rest &&...");
  }
  return formatv("template <{0}> {1} {2}({3});", join(Types, ", "),
                 S.Result.empty() ? typeOf(S).str() : absent(S.Result), Own,
                 join(Parameters, ", "));
}

std::string standInsFor(const api::Libraries &Described) {
  // These come with the compiler or the toolkit.
  auto IsAlwaysThere = [](StringRef Name) {
    return Name.starts_with("std::") || Name.starts_with("cuda::std::") ||
           Name.starts_with("thrust::");
  };
  auto HasStandIn = [&](StringRef Name) {
    return !IsAlwaysThere(Name) &&
           (Described.Path.empty() || !api::builtinLibraries().findClass(Name));
  };
  std::string Text;
  for (const api::Class &C : Described.Classes)
    if (HasStandIn(C.Name))
      Text += within(C.Name, [&](StringRef Own) { return classOf(C, Own); });
  for (const auto &[Name, Target] : Described.Aliases)
    if (!IsAlwaysThere(Target))
      Text += within(Name, [&, &Target = Target](StringRef Own) {
        return formatv("typedef {0} {1};\n", absent(Target), Own).str();
      });
  for (const api::Signature &S : Described.Functions)
    if (!IsAlwaysThere(S.Name) && !IsAlwaysThere(S.Result))
      Text += within(S.Name, [&](StringRef Own) { return functionOf(S, Own); });
  return formatv("#pragma clang system_header\nnamespace {0} {{\n{1}\n}\n",
                 lowering::AbsentNamespace, Text);
}

} // namespace cudatidy
