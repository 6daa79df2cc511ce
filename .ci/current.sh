# shellcheck shell=sh
# The latest gcc, SQLite, libuv and libwebsockets, for tests/run --current. It needs setup.sh.

: "${root:?}"
environment=$root/build/conda

# Makes the environment afresh, from micromamba's cache, so that it never falls behind. The lower
# bounds keep the solver from settling for versions as old as the system's.
install_current() {
    have program micromamba || die "Install micromamba, then try again."
    say "Installing the latest gcc and libraries from conda-forge in build/conda ..."
    compiler=gcc_impl_linux-$(uname -m | sed 's/^x86_64$/64/')
    rm -rf "$environment"
    mkdir -p "$root/build"
    micromamba create --quiet --yes --prefix "$environment" --override-channels \
        --channel conda-forge "$compiler>=15" 'libsqlite>=3.46' libuv 'libwebsockets>=4.3' \
        </dev/null >&2 || die "micromamba could not install them."

    # Installed files keep their packages' dates, so make would not notice an upgrade.
    installed=$(ls "$environment/conda-meta")
    [ "$installed" = "$(cat "$root/build/current/packages" 2>/dev/null)" ] ||
        rm -rf "$root/build/current"
    mkdir -p "$root/build/current"
    printf '%s\n' "$installed" >"$root/build/current/packages"
}

# Fails unless the build was compiled by that gcc and a real run loads those libraries.
prove_current() (
    build=$root/build/current
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT

    version=$("$environment/bin/$(uname -m)-conda-linux-gnu-gcc" -dumpfullversion)
    for binary in "$build/bin/parlor" "$build"/lib/parlor/plugins/*.so; do
        readelf --string-dump=.comment "$binary" | grep -q "GCC: (conda-forge.*) $version\$" ||
            die "$binary was not compiled by gcc $version"
    done
    say "gcc $version"

    XDG_DATA_HOME=$work XDG_CONFIG_HOME=$work LD_DEBUG=files LD_DEBUG_OUTPUT=$work/loader \
        "$build/bin/parlor" --frontend stdio,web --http 0 </dev/null >"$work/said" 2>&1 ||
        die "The program does not run: $(cat "$work/said")"
    for library in sqlite3:libsqlite3 libuv:libuv libwebsockets:libwebsockets \
        libwebsockets:libwebsockets-evlib_uv; do
        module=${library%:*} file=${library#*:}
        loaded=$(sed -n "s|.*calling init: \(.*/$file\.so.*\)|\1|p" "$work"/loader.*)
        [ "$(readlink -f "$loaded")" = "$(readlink -f "$environment/lib/$file.so")" ] ||
            die "$file should come from $environment, but the program loads: ${loaded:-none}"
        say "$file $(pkg-config --modversion "$environment/lib/pkgconfig/$module.pc"), from $loaded"
    done
)
