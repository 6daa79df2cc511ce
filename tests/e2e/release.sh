#!/bin/sh
# Builds the last commit as a stranger would, deletes the sources and the build, and plays what was
# installed, all as a user who is not root.
#
#   release.sh SOURCE packages   ./play in a fresh clone; then a moved prefix and the .deb
#   release.sh SOURCE bare       the same without any optional library
set -eu
source=$1
optional="tty web scores tuples backup club progress websocket"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# has FILE PATTERN
has() {
    grep -qE -- "$2" "$1" || fail "no '$2' in $1: $(tail -n 40 "$1")"
}

as_user() {
    set -- env -i PATH="$work/bin:$PATH" HOME="$work/home" LC_ALL=C.UTF-8 CC="${CC:-cc}" "$@"
    if [ "$(id -u)" -eq 0 ]; then
        setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups "$@"
    else
        "$@"
    fi
}

# Keeps the output in ./out and ./err, and shows it on failure.
run() {
    as_user "$@" >out 2>err || fail "$*: $(tail -n 40 out err)"
}

run_cleanly() {
    run "$@"
    [ ! -s err ] || fail "$* complained: $(cat err)"
}

fetch_sources() {
    if [ -e "$source/.git" ]; then
        git -c safe.directory='*' clone --quiet --no-hardlinks "$source" "fresh clone"
    else
        echo "Skipping the clone, as $source is no git checkout: using a copy."
        mkdir "fresh clone"
        tar -C "$source" -c --exclude=./build --exclude=node_modules . | tar -C "fresh clone" -x
    fi
    # ./play must install nothing on a test's account.
    mkdir home bin
    ln -s /bin/false bin/sudo
    [ "$(id -u)" -ne 0 ] || chown -hR nobody "$work"
}

# A whole game, with its log verified.
plays() {
    rm -rf home/.local
    printf '%s\n' a1 a2 b1 b2 c1 | run "$1" tictactoe --vs human
    has out '"event":"over".*"winner":0'
    mv err notices
    run_cleanly "$1" verify home/.local/share/parlor/logs/*.jsonl
}

# Each step needs another part of the installed tree.
is_complete() {
    plays "$1/bin/parlor"
    [ ! -s notices ] || fail "a game complained: $(cat notices)"
    run_cleanly "$1/bin/parlor" --board 1024,1024,2,4/8,16,32,64/2,4,8,16/4,8,16,32 --rules twos \
        --autoplay --player quick </dev/null
    has out '"event":"over"'
    run_cleanly "$1/bin/parlor" scores
    run_cleanly "$1/bin/parlor" --complete --theme ''
    has out '^contrast$'
    run mkdir home/.local/share/parlor/hosted
    ! as_user "$1/bin/parlor" admin ban Nobody 2>err || fail "a stranger was banned"
    has err 'Nobody'
    run_cleanly "$1/bin/parlor" admin backup home/backup.tar.gz
    run_cleanly "$1/bin/parlor" admin restore home/backup.tar.gz
    run_cleanly "$1/bin/parlor" plugins
    for plugin in $optional metrics; do
        has out "^$plugin +(frontend|service|player) .* $1/lib/parlor/plugins/$plugin.so"
    done
    run_cleanly env PKG_CONFIG_PATH="$1/lib/pkgconfig" pkg-config --variable=plugindir parlor
    [ -f "$(cat out)/2048.so" ] || fail "plugindir is $(cat out)"
    [ -f "$1/include/parlor/plugin.h" ] || fail "no headers in $1"
}

check_deb() {
    dpkg-deb --field parlor_*.deb Depends | tr ',' '\n' >depends
    for package in libc6 libuv1 libjansson4 libinih1 libutf8proc libmd0 libncursesw6 ncurses-base \
        libsqlite3-0 zlib1g 'libwebsockets[0-9]' libwebsockets-evlib-uv libarchive libicu libqrencode; do
        has depends "^ *$package"
    done
    run dpkg-deb --extract parlor_*.deb unpacked
    is_complete "$work/unpacked/usr"
    for file in man/man1/parlor.1.gz doc/parlor/copyright bash-completion/completions/parlor \
        zsh/vendor-completions/_parlor fish/vendor_completions.d/parlor.fish; do
        [ -s "unpacked/usr/share/$file" ] || fail "the .deb has no $file"
    done
}

packages() {
    plays "fresh clone/play"
    run cmake --install "fresh clone/build/release" --prefix "$work/first"
    run cpack --config "$work/fresh clone/build/release/CPackConfig.cmake"
    rm -rf "fresh clone" _CPack_Packages
    mv first moved
    is_complete "$work/moved"
    check_deb
}

bare() {
    mkdir modules
    for module in libuv jansson inih libutf8proc libmd; do
        ln -s "$(pkg-config --path $module)" modules/
    done
    run env PKG_CONFIG_LIBDIR="$work/modules" cmake -S "fresh clone" -B build \
        -DCMAKE_BUILD_TYPE=None
    for plugin in $optional; do
        has err "^Skipping the $plugin plugin: .* was not found"
    done
    run cmake --build build --parallel 2
    run cmake --install build --prefix "$work/bare"
    rm -rf "fresh clone" build
    plays bare/bin/parlor
    has notices 'no scores are kept'
    ! as_user bare/bin/parlor admin backup home/backup.tar.gz 2>err || fail "a backup was made"
    has err 'needs the backup plugin'
}

cd "$work"
fetch_sources
case $2 in
packages) packages ;;
bare) bare ;;
*) fail "unknown test '$2'" ;;
esac
