# shellcheck shell=bash
# Finds or installs what a build needs, for dev, packaging/build and integrations/launch.

llvm=${LLVM_VERSION:-22}
data=${XDG_DATA_HOME:-$HOME/.local/share}/cuda-tidy

apt_compiler=(cmake ninja-build g++ "clang-$llvm" "lld-$llvm" "llvm-$llvm-dev" "libclang-$llvm-dev"
  "libclang-cpp$llvm" "libflang-$llvm-dev")
# The C library is the oldest that packages run on, and the C++ library the one that LLVM was built with.
conda_compiler=(cmake ninja "clangdev=$llvm" "lld=$llvm" gxx=14 zlib zstd-static gtest gmock lit
  "sysroot_linux-$(uname -m | sed s/x86_64/64/)=2.28")

# die MESSAGE [LINE...]
die() {
  printf 'cuda-tidy: error: %s\n' "$1" >&2
  shift
  (($# == 0)) || printf '%s\n' "$@" >&2
  exit 2
}

has() { command -v "$1" >/dev/null; }

# Says what is about to be installed, and asks first if there is someone to ask.
confirm() {
  local answer
  echo "cuda-tidy: installing $*" >&2
  if [[ -t 0 && -z ${CI:-} ]]; then
    read -r -p "Go on? [Y/n] " answer || answer=n
    [[ $answer != [nN]* ]] || die "nothing was installed"
  fi
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_missing() {
  local package
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || echo "$package"
  done
}

apt_update() {
  [[ -z ${apt_is_fresh:-} ]] || return 0
  as_root apt-get update -qq >&2 || echo "cuda-tidy: apt's package lists could not be updated" >&2
  apt_is_fresh=1
}

apt_install() {
  local missing rootless="With TOOLCHAIN=conda, a build needs neither apt nor root."
  mapfile -t missing < <(apt_missing "$@")
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || has sudo || die "there is no sudo; as root, run:" "  apt-get install ${missing[*]}" "$rootless"
  confirm "with apt: ${missing[*]}"
  apt_update
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 ||
    die "apt could not install ${missing[*]}; its reason is above" "$rootless"
}

# Whether apt could install the compiler. If not, sets `apt_refusal`.
apt_offers_compiler() {
  apt_refusal="there is no apt"
  has apt-get || return 1
  apt_refusal="apt needs root, and there is no sudo"
  ((EUID == 0)) || has sudo || return 1
  ! apt-get install --simulate "${apt_compiler[@]}" &>/dev/null || return 0
  # A new machine has no lists yet.
  echo "cuda-tidy: updating apt's lists, to see whether it has LLVM $llvm" >&2
  apt_update
  apt_refusal=$(apt-get install --simulate -qq "${apt_compiler[@]}" 2>&1 >/dev/null) && return 0
  apt_refusal="apt says: ${apt_refusal%%$'\n'*}"
  return 1
}

# Prints nothing if there is none.
conda_client() {
  # A shell that has activated one may know it only as a function, and by these variables.
  type -P micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" | head -n 1 || true
}

# conda_install NAME PACKAGE...: makes the environment $data/NAME, unless it is there with just these.
conda_install() {
  local prefix=$data/$1 client
  shift
  [[ ! -f $prefix/.packages || $(<"$prefix/.packages") != "$*" ]] || return 0
  client=$(conda_client)
  [[ -n $client ]] || die "micromamba, mamba or conda is needed, to get from conda-forge: $*"
  confirm "from conda-forge into $prefix: $*"
  rm -rf "$prefix"
  "$client" create -y -p "$prefix" --override-channels -c conda-forge "$@" >&2 ||
    die "${client##*/} could not install $*; its reason is above"
  echo "$*" >"$prefix/.packages"
}

# Prints the parts of the compiler that are not on PATH.
missing_tools() {
  local program missing=()
  for program in cmake ninja "clang++-$llvm" "llvm-config-$llvm"; do
    has "$program" || missing+=("$program")
  done
  if has "llvm-config-$llvm" && [[ ! -d $("llvm-config-$llvm" --includedir)/clang-tidy ]]; then
    missing+=("Clang's headers")
  fi
  echo "${missing[*]}"
}

# Sets `toolchain` to apt, conda or system: the one that is installed, or else the first that can be.
choose_toolchain() {
  toolchain=${TOOLCHAIN:-}
  if [[ -n $toolchain ]]; then
    [[ $toolchain =~ ^(apt|conda|system)$ ]] || die "TOOLCHAIN must be apt, conda or system, not '$toolchain'"
  elif [[ -z $(apt_missing "llvm-$llvm-dev") ]]; then
    toolchain=apt
  elif [[ -f $data/llvm-$llvm/.packages ]]; then
    toolchain=conda
  elif [[ -z $(missing_tools) ]]; then
    toolchain=system
  elif apt_offers_compiler; then
    toolchain=apt
  elif [[ -n $(conda_client) ]]; then
    toolchain=conda
  else
    die "a build needs LLVM $llvm, and $apt_refusal" "Do one of these, and try again:" \
      "- Put micromamba, mamba or conda on PATH. They need no root, and will get it from conda-forge." \
      "- Add LLVM's own apt source, from apt.llvm.org, which has: ${apt_compiler[*]}" \
      "- Put these on PATH: $(missing_tools)" \
      "- Set LLVM_VERSION to one that apt has, from 19. That build has no editor programs and no Fortran." \
      "- Use a wheel or a tarball that was made on another machine; see docs/install.md."
  fi
}

# Makes the chosen compiler the one on PATH.
install_compiler() {
  case $toolchain in
  apt) apt_install "${apt_compiler[@]}" ;;
  conda)
    conda_install "llvm-$llvm" "${conda_compiler[@]}"
    ln -sf llvm-config "$data/llvm-$llvm/bin/llvm-config-$llvm"
    PATH=$data/llvm-$llvm/bin:$PATH
    ;;
  esac
  [[ -z $(missing_tools) ]] || die "a build needs on PATH: $(missing_tools)"
}

# configure SOURCE BUILD [ARGUMENT...]
configure() {
  local more
  read -r -a more <<<"${CMAKE_ARGS:-}"
  cmake -S "$1" -B "$2" -G Ninja --log-level=WARNING -DCUDA_TIDY_LLVM_VERSION="$llvm" \
    -DLLVM_DIR="$("llvm-config-$llvm" --cmakedir)" \
    -DCMAKE_C_COMPILER="clang-$llvm" -DCMAKE_CXX_COMPILER="clang++-$llvm" "${@:3}" "${more[@]}"
}
