# shellcheck shell=sh
# Installing and building, for ./play, tests/run and .ci/run. The caller sets $root.
# Nothing here reads standard input or writes standard output: those belong to the game.

: "${root:?}"

say() {
    printf '%s\n' "$*" >&2
}

die() {
    say "$@"
    exit 1
}

cores() {
    getconf _NPROCESSORS_ONLN
}

have() {
    case $1 in
    program) command -v "$2" ;;
    file) [ -f "$2" ] ;;
    module) pkg-config --exists "$2" ;;
    font) [ -n "$(fc-match "$2")" ] ;;
    header) printf '#include <%s>\n' "$2" | "${CC:-cc}" -E - ;;
    runtime) ls "$(clang -print-resource-dir)"/lib/*/"libclang_rt.$2"*.a ;;
    esac >/dev/null 2>&1
}

# missing_packages NEED...
missing_packages() {
    while read -r need package kind name; do
        case " $* " in
        *" $need "*) have "$kind" "$name" || printf ' %s' "$package" ;;
        esac
    done <"$root/.ci/packages"
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# install_packages NEED...
install_packages() {
    missing=$(missing_packages "$@")
    [ -n "$missing" ] || return 0
    have program apt-get ||
        die "Install what Debian calls these packages, then try again:$missing"
    [ "$(id -u)" -eq 0 ] || have program sudo ||
        die "Run this as root, then try again: apt-get install$missing"

    say "Installing missing packages:$missing"
    # One unreachable source fails the update, though the rest may have all that is needed.
    as_root apt-get -qq update </dev/null >&2 || true
    # shellcheck disable=SC2086 # the list is meant to be split
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends \
        $missing </dev/null >&2 || die "Could not install:$missing"
}

# The browser tests' and the linters' packages, at the versions in the lock file.
install_browser_tools() (
    install_packages browser
    cd "$root/tests/browser" || exit
    ! cmp -s package-lock.json node_modules/installed-lock.json || return 0
    say "Installing the packages in tests/browser/package.json ..."
    npm ci --ignore-scripts --no-audit --no-fund </dev/null >&2 || die "npm could not install them."
    cp package-lock.json node_modules/installed-lock.json
)

# is_built PRESET: no source has changed, come or gone since the last build began.
is_built() {
    [ -x "$root/build/$1/bin/parlor" ] && [ -e "$root/build/$1/built" ] &&
        [ -z "$(cd "$root" && find CMakeLists.txt CMakePresets.json .ci core frontends plugins \
            -newer "build/$1/built" 2>&1)" ]
}

# build PRESET: shows the tools' output only on failure. PARLOR_WERROR=ON makes warnings errors.
build() (
    cd "$root" && mkdir -p "build/$1" || exit
    exec 9>"build/$1/lock"
    flock 9
    # CMake refuses a cache that was made before the folder was moved or copied.
    grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$PWD" "build/$1/CMakeCache.txt" ||
        rm -f "build/$1/CMakeCache.txt"

    say "Building in build/$1 ..."
    touch "build/$1/began"
    if ! {
        cmake --preset "$1" -DPARLOR_WERROR="${PARLOR_WERROR:-OFF}" &&
            cmake --build "build/$1" --parallel "$(cores)"
    } </dev/null >"build/$1/build.log" 2>&1; then
        grep -v '^\[ *[0-9]*%]' "build/$1/build.log" | tail -n 60 >&2
        die "The build failed; all its output is in $root/build/$1/build.log"
    fi
    mv "build/$1/began" "build/$1/built"
)
