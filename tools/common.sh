# shellcheck shell=bash
# What the scripts in this folder share: installing packages, and building. Source it.
# Nothing here writes to standard output, which belongs to the program that the script runs.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

say() { printf '%s\n' "$*" >&2; }

fail() {
  say "$*"
  exit 2
}

# packages_in GROUP...: the groups' packages in packages.txt, one a line.
packages_in() {
  local group packages
  while read -r group packages; do
    if [[ " $* " == *" $group "* ]]; then printf '%s\n' "${packages// /$'\n'}"; fi
  done <"$root/tools/packages.txt"
}

# install_groups GROUP...: installs those of the groups' packages that are missing. Elsewhere than on Debian and its
# relatives it does nothing, and the build names what it lacks.
install_groups() {
  command -v apt-get >/dev/null || return 0
  local wanted installed package missing=() as_root=()
  mapfile -t wanted < <(packages_in "$@" | sort -u)
  # shellcheck disable=SC2016  # The fields are dpkg's.
  installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package} ${Provides} \n' | grep '^installed')
  for package in "${wanted[@]}"; do
    [[ $installed == *" $package"[\ ,]* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  say "Installing with apt-get: ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "There is no sudo here. As root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  # One unreachable source fails the update, though the packages may all come from the others.
  "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" \
    >&2 </dev/null || fail "Could not install: ${missing[*]}"
}

# configure FOLDER [CMAKE_OPTION...]: makes a build folder, or changes the options of one. One that is there already
# keeps its generator.
configure() {
  local folder=$1 first_time=() log
  shift
  if [[ ! -f $folder/CMakeCache.txt ]]; then
    if command -v ninja >/dev/null; then first_time+=(-G Ninja); fi
    if command -v ccache >/dev/null; then first_time+=(-DCMAKE_{C,CXX}_COMPILER_LAUNCHER=ccache); fi
  fi
  log=$(cmake -S "$root" -B "$folder" "${first_time[@]}" "$@" 2>&1) || fail "$log"
}

# build FOLDER [TARGET...]: builds the targets, or else everything.
build() {
  local folder=$1
  shift
  cmake --build "$folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" ${1:+--target "$@"} >&2 </dev/null ||
    fail "The build in $folder failed."
}

# Whether no source has changed, come or gone since build_program last began a build that succeeded.
program_is_fresh() {
  local stamp=$root/build/specula.fresh
  [[ -x $root/build/specula && -f $stamp ]] &&
    [[ -z $(find "$root/src" "$root/CMakeLists.txt" "$root"/tools/packag* -cnewer "$stamp" -print -quit) ]] &&
    grep -qs '^CMAKE_BUILD_TYPE:[A-Z]*=Release$' "$root/build/CMakeCache.txt"
}

# Makes sure that build/specula is a release build of the sources as they are.
build_program() {
  program_is_fresh && return
  install_groups build
  mkdir -p "$root/build"
  (
    # Several scripts may start at once.
    flock 9
    program_is_fresh && exit
    say "Building $root/build/specula"
    touch "$root/build/specula.begun"
    configure "$root/build" -DCMAKE_BUILD_TYPE=Release
    build "$root/build" specula
    mv "$root/build/specula.begun" "$root/build/specula.fresh"
  ) 9>"$root/build/specula.lock" || exit
}
