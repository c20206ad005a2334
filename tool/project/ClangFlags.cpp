#include "project/ClangFlags.h"
#include "clang/Driver/Driver.h"
#include "llvm/Option/Arg.h"
#include "llvm/Option/ArgList.h"
#include "llvm/TargetParser/Host.h"

#if __has_include("clang/Options/Options.h")
#include "clang/Options/Options.h"
#else
#include "clang/Driver/Options.h"
#endif

using namespace llvm;
using namespace clang;
using namespace clang::driver;
using namespace options;

namespace cudatidy {
namespace {

/// Each table holds options and groups of them. The first that matches wins.
constexpr ID Forwarding[] = {OPT_Xclang, OPT_Xpreprocessor, OPT_Wp_COMMA,
                             OPT__SLASH_clang};
constexpr ID Refused[] = {OPT__SLASH_Yc, OPT_offload_Group, OPT_sycl_Group};
constexpr ID Idle[] = {OPT_Diag_Group,
                       OPT_pedantic_Group,
                       OPT_w,
                       OPT_O_Group,
                       OPT_DebugInfo_Group,
                       OPT_c,
                       OPT_fsyntax_only,
                       OPT_pthread,
                       OPT_pipe,
                       OPT_fPIC,
                       OPT_fpic,
                       OPT_fPIE,
                       OPT_fpie,
                       OPT_ferror_limit_EQ};
/// Their values name what is only read.
constexpr ID Reading[] = {OPT_I,
                          OPT_iquote,
                          OPT_isystem,
                          OPT_isystem_after,
                          OPT_idirafter,
                          OPT_cxx_isystem,
                          OPT_stdlibxx_isystem,
                          OPT_isysroot,
                          OPT_iprefix,
                          OPT_iwithprefix,
                          OPT_iwithprefixbefore,
                          OPT_iwithsysroot,
                          OPT_include,
                          OPT_imacros,
                          OPT_include_pch,
                          OPT_system_header_prefix,
                          OPT_no_system_header_prefix,
                          OPT_nostdinc,
                          OPT_D,
                          OPT_U,
                          OPT__sysroot_EQ,
                          OPT_gcc_toolchain,
                          OPT_gcc_install_dir_EQ,
                          OPT_resource_dir,
                          OPT_nostdincxx,
                          OPT_nostdlibinc,
                          OPT_nobuiltininc,
                          OPT_fmodule_file,
                          OPT_fprebuilt_module_path,
                          OPT_cl_Group};
/// Their values are words or numbers.
constexpr ID Choosing[] = {OPT_m_Group,
                           OPT_target,
                           OPT_driver_mode,
                           OPT_x,
                           OPT_std_EQ,
                           OPT_stdlib_EQ,
                           OPT_ansi,
                           OPT_undef,
                           OPT_fopenmp_EQ,
                           OPT_fsanitize_EQ,
                           OPT_fpack_struct_EQ,
                           OPT_fmax_type_align_EQ,
                           OPT_fnew_alignment_EQ,
                           OPT_fms_compatibility_version,
                           OPT_fmsc_version,
                           OPT_fgnuc_version_EQ,
                           OPT_fclang_abi_compat_EQ,
                           OPT_flax_vector_conversions_EQ,
                           OPT_fstrict_flex_arrays_EQ,
                           OPT_ftemplate_depth_EQ,
                           OPT_fconstexpr_depth_EQ,
                           OPT_fconstexpr_steps_EQ,
                           OPT_fbracket_depth_EQ};
/// The -f switches that write a cache or a report have one of these words.
constexpr StringLiteral WritingWords[] = {
    "module",  "trace", "report", "record", "coverage",
    "profile", "crash", "usage",  "pch",    "rewrite"};

ClangFlag::EffectType effectOf(const opt::Arg &Flag) {
  const opt::Option &Kind = Flag.getOption();
  auto IsAmong = [&](ArrayRef<ID> Table) {
    return any_of(Table, [&](ID Each) { return Kind.matches(Each); });
  };
  auto AnyValue = [&](auto Test) { return any_of(Flag.getValues(), Test); };
  if (Kind.matches(OPT_INPUT))
    return ClangFlag::Input;
  if (Kind.matches(OPT_UNKNOWN))
    return ClangFlag::Unknown;
  if (IsAmong(Forwarding))
    return ClangFlag::Forwards;
  // Clang would read further flags from `@file`, wherever it stands.
  if (IsAmong(Refused) ||
      AnyValue([](StringRef Value) { return Value.starts_with("@"); }))
    return ClangFlag::Refused;
  if (IsAmong(Idle))
    return ClangFlag::Idle;
  if (IsAmong(Reading))
    return ClangFlag::Shapes;
  // A target with a slash in it leads Clang to a file of flags.
  if (IsAmong(Choosing))
    return AnyValue([](StringRef Value) { return Value.contains('/'); })
               ? ClangFlag::Refused
               : ClangFlag::Shapes;
  bool IsPlainSwitch = Kind.matches(OPT_f_Group) && Flag.getValues().empty() &&
                       none_of(WritingWords, [&](StringRef Word) {
                         return Kind.getName().contains(Word);
                       });
  return IsPlainSwitch ? ClangFlag::Shapes : ClangFlag::Refused;
}

std::vector<const char *> pointersTo(ArrayRef<std::string> Words) {
  std::vector<const char *> Pointers;
  for (const std::string &Word : Words)
    Pointers.push_back(Word.c_str());
  return Pointers;
}

} // namespace

ClangFlag takeClangFlag(ArrayRef<std::string> &Rest, bool AsClangCl) {
  constexpr size_t MostWords = 5;
  std::vector<const char *> Pointers = pointersTo(Rest.take_front(MostWords));
  opt::InputArgList Words(Pointers.data(), Pointers.data() + Pointers.size());
  unsigned Taken = 0;
  std::unique_ptr<opt::Arg> Flag = getDriverOptTable().ParseOneArg(
      Words, Taken, opt::Visibility(AsClangCl ? CLOption : ClangOption));
  // With no flag, its value is missing, and it would swallow the next word.
  ClangFlag Result{Flag ? effectOf(*Flag) : ClangFlag::Refused,
                   Rest.take_front(Taken)};
  Rest = Rest.drop_front(Result.Words.size());
  if (Result.Effect == ClangFlag::Forwards)
    Result.Words.assign(Flag->getValues().begin(), Flag->getValues().end());
  // For some targets Clang would run a program to ask.
  else if (StringRef First = Result.Words[0];
           First.starts_with("-m") && First.consume_back("=native"))
    Result.Words[0] = (First + "=" + sys::getHostCPUName()).str();
  return Result;
}

std::vector<std::string> harmlessFlags(ArrayRef<std::string> Flags,
                                       bool AsClangCl) {
  std::vector<std::string> Kept, Forwarded;
  while (!Flags.empty()) {
    ClangFlag Flag = takeClangFlag(Flags, AsClangCl);
    if (Flag.Effect == ClangFlag::Forwards)
      append_range(Forwarded, Flag.Words);
    else if (Flag.Effect != ClangFlag::Refused &&
             !StringRef(Flag.Words[0]).starts_with("@"))
      append_range(Kept, Flag.Words);
  }
  // What the driver knows too is given to it, and the rest is lost.
  for (ArrayRef<std::string> Rest = Forwarded; !Rest.empty();)
    if (ClangFlag Flag = takeClangFlag(Rest, AsClangCl);
        Flag.Effect == ClangFlag::Shapes)
      append_range(Kept, Flag.Words);
  return Kept;
}

std::vector<std::string> harmlessCommand(ArrayRef<std::string> Command) {
  ArrayRef<std::string> Flags = Command.drop_front().take_until(
      [](StringRef Word) { return Word == "--"; });
  // Clang also takes flags from files that lie beside the compiler.
  std::vector<std::string> Kept = {Command[0], "--no-default-config"};
  bool AsClangCl = IsClangCL(getDriverMode(Command[0], pointersTo(Flags)));
  append_range(Kept, harmlessFlags(Flags, AsClangCl));
  append_range(Kept, Command.drop_front(1 + Flags.size()));
  return Kept;
}

} // namespace cudatidy
