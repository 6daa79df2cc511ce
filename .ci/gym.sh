# shellcheck shell=sh
# The learning environment, installed beside conda-forge's Gymnasium. It needs setup.sh.

: "${root:?}"
gym=$root/build/gym

install_gym() {
    have program micromamba || die "Install micromamba, then try again."
    say "Installing Gymnasium from conda-forge, and parlor_gym, in build/gym ..."
    mkdir -p "$root/build"
    [ -x "$gym/bin/pytest" ] ||
        micromamba create --quiet --yes --prefix "$gym" --override-channels --channel conda-forge \
            'gymnasium>=1.1,<2' numpy pip setuptools pytest mypy </dev/null >&2 ||
        die "micromamba could not install them."
    "$gym/bin/pip" install --quiet --no-index --no-deps --no-build-isolation --force-reinstall \
        --root-user-action ignore "$root/frontends/gym" </dev/null >&2 ||
        die "pip could not install frontends/gym."
}
