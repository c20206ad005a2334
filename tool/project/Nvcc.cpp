// The first two tables are `nvcc --help` of CUDA 13.0, and a test holds them
// against the nvcc that is installed.
#include "project/Nvcc.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace cudatidy {

static constexpr StringLiteral WithValue =
    "--output-file -o --pre-include -include --library -l --define-macro -D "
    "--undefine-macro -U --include-path -I --system-include -isystem "
    "--library-path -L --output-directory -odir --compiler-bindir -ccbin "
    "--archiver-binary -arbin --cudart -cudart --cudadevrt -cudadevrt "
    "--libdevice-directory -ldir --target-directory -target-dir "
    "--optimization-info -opt-info --Ofast-compile -Ofc --dopt -dopt "
    "--ftemplate-backtrace-limit -ftemplate-backtrace-limit --ftemplate-depth "
    "-ftemplate-depth --x -x --std -std --machine -m --compiler-options "
    "-Xcompiler --linker-options -Xlinker --archive-options -Xarchive "
    "--ptxas-options -Xptxas --nvlink-options -Xnvlink "
    "--static-global-template-stub -static-global-template-stub "
    "--device-entity-has-hidden-visibility "
    "-device-entity-has-hidden-visibility --threads -t --split-compile "
    "-split-compile --split-compile-extended -split-compile-extended "
    "--fdevice-time-trace -fdevice-time-trace --keep-dir -keep-dir --time "
    "--run-args -run-args --input-drive-prefix -idp --dependency-drive-prefix "
    "-ddp --drive-prefix -dp --dependency-target-name -MT --gpu-architecture "
    "-arch --gpu-code -code --generate-code -gencode "
    "--relocatable-device-code -rdc --entries -e --maxrregcount -maxrregcount "
    "--ftz -ftz --prec-div -prec-div --prec-sqrt -prec-sqrt --fmad -fmad "
    "--default-stream -default-stream --diag-error -diag-error "
    "--diag-suppress -diag-suppress --diag-warn -diag-warn "
    "--host-linker-script -hls --brief-diagnostics -brief-diag "
    "--jump-table-density -jtd --device-stack-protector "
    "-device-stack-protector --compress-mode -compress-mode --frandom-seed "
    "-frandom-seed --sanitize -sanitize --options-file -optf "
    "--dependency-output -MF --qpp-config -qpp-config ";

static constexpr StringLiteral Switches =
    "--cuda -cuda --cubin -cubin --fatbin -fatbin --ptx -ptx --optix-ir "
    "-optix-ir --ltoir -ltoir --preprocess -E --generate-dependencies -M "
    "--generate-nonsystem-dependencies -MM "
    "--generate-dependencies-with-compile -MD "
    "--generate-nonsystem-dependencies-with-compile -MMD "
    "--generate-dependency-targets -MP --compile -c --device-c -dc --device-w "
    "-dw --device-link -dlink --link -link --lib -lib --run -run "
    "--objdir-as-tempdir -objtemp --allow-unsupported-compiler "
    "-allow-unsupported-compiler --use-local-env -use-local-env "
    "--force-cl-env-setup -force-cl-env-setup --profile -pg --debug -g "
    "--device-debug -G --generate-line-info -lineinfo --dlink-time-opt -dlto "
    "--lto -lto --gen-opt-lto -gen-opt-lto --no-exceptions -noeh --shared "
    "-shared --no-host-device-initializer-list -nohdinitlist "
    "--no-host-device-move-forward -nohdmoveforward --expt-relaxed-constexpr "
    "-expt-relaxed-constexpr --extended-lambda -extended-lambda "
    "--expt-extended-lambda -expt-extended-lambda --m64 -m64 "
    "--forward-unknown-to-host-compiler -forward-unknown-to-host-compiler "
    "--forward-unknown-to-host-linker -forward-unknown-to-host-linker "
    "--forward-unknown-opts -forward-unknown-opts --dont-use-profile -noprof "
    "--dryrun -dryrun --verbose -v --fdevice-syntax-only -fdevice-syntax-only "
    "--keep -keep --save-temps -save-temps --clean-targets -clean "
    "--no-device-link -nodlink --use_fast_math -use_fast_math "
    "--extra-device-vectorization -extra-device-vectorization "
    "--disable-warnings -w --keep-device-functions -keep-device-functions "
    "--source-in-ptx -src-in-ptx --restrict -restrict --Wreorder -Wreorder "
    "--Wdefault-stream-launch -Wdefault-stream-launch "
    "--Wmissing-launch-bounds -Wmissing-launch-bounds "
    "--Wext-lambda-captures-this -Wext-lambda-captures-this "
    "--Wno-deprecated-declarations -Wno-deprecated-declarations "
    "--Wno-deprecated-gpu-targets -Wno-deprecated-gpu-targets "
    "--resource-usage -res-usage --extensible-whole-program -ewp "
    "--no-compress -no-compress --compile-as-tools-patch -astoolspatch "
    "--list-gpu-code -code-ls --list-gpu-arch -arch-ls --display-error-number "
    "-err-no --no-display-error-number -no-err-no "
    "--augment-host-linker-script -aug-hls --relocatable-link -r "
    "--relocatable-ptx -reloc-ptx --jobserver -jobserver --help -h --version "
    "-V --no-align-double ";

/// Those that its help leaves out, or that only other releases have.
static constexpr StringLiteral OthersWithValue =
    "-Xcudafe --cudafe-options -Xcicc --cicc-options -Xfatbin --fatbin-options "
    "-Xnvasm -Xnvdisasm --cl-version --output-prefix -op";
static constexpr StringLiteral OtherSwitches =
    "-forward-slash-prefix-opts --forward-slash-prefix-opts --gpu -gpu";

/// To gcc and Clang, the short forms are switches.
static constexpr StringLiteral WithPlainValue =
    "--optimize -O --Werror -Werror -time";

std::optional<NvccValue> nvccOption(StringRef Name) {
  static const StringMap<NvccValue> Options = [] {
    StringMap<NvccValue> All;
    for (auto [Names, Takes] : {std::pair(WithValue, NvccValue::Any),
                                {OthersWithValue, NvccValue::Any},
                                {WithPlainValue, NvccValue::NoFlag},
                                {Switches, NvccValue::None},
                                {OtherSwitches, NvccValue::None}})
      for (StringRef Each : split(Names.rtrim(), ' '))
        All[Each] = Takes;
    return All;
  }();
  auto Found = Options.find(Name);
  return Found == Options.end() ? std::nullopt : std::optional(Found->second);
}

} // namespace cudatidy
