#!/bin/sh
# Runs on a host at the start of each session, under bash if it has one. Descriptors 8 and 9 are the
# connection; whatever login scripts and set-up lines print goes to standard error.
# Arguments: FOLDER SCRATCH-FOLDER SET-UP-LINES KIT-CHECKSUM KIT-SIZE
tl_folder=$1 tl_scratch=$2 tl_setup=$3 tl_checksum=$4 tl_size=$5
set --

tl_say() {
    printf '\ntautline-start %s %s\n' "$1" "${2-}" >&9
}

tl_fail() {
    tl_say "$@"
    exit 1
}

# Prints the real path of Tautline's own folder in the named one, and makes it if need be.
tl_claim() (
    cd || exit
    case $1 in
    \~ | \~/*) set -- "$HOME${1#?}" ;;
    \$*)
        name=${1%%/*}
        value=$(printenv "${name#?}") || tl_fail no-variable "$name"
        set -- "$value${1#"$name"}"
        ;;
    /*) ;;
    *) set -- "$PWD/$1" ;;
    esac
    own=${1%/}/tautline-work
    if [ ! -f "$own/.tautline-folder" ]; then
        case $(ls -A "$own" 2>/dev/null) in
        '' | *.tautline-folder*) ;;
        *) tl_fail not-ours "$own" ;;
        esac
        { mkdir -p "$1" && (umask 077 && mkdir -p "$own" && : >"$own/.tautline-folder"); } ||
            tl_fail cannot-write "$own"
    fi
    cd "$own" || tl_fail cannot-write "$own"
    pwd -P
)

tl_has_kit() {
    [ -x "$tl_kit/tautline-agent" ] && [ -x "$tl_kit/tautline-cc" ] &&
        [ -f "$tl_kit/libtautline-rt.so" ] && [ -f "$tl_kit/libtautline-stubs.a" ] &&
        [ -f "$tl_kit/measured-build.cmake" ]
}

# Another session may be doing the same, so the kit appears whole or not at all.
tl_build_kit() {
    case $tl_machine in
    x86_64 | aarch64) ;;
    *) tl_fail machine "$tl_machine" ;;
    esac
    tl_compiler=$(command -v gcc || command -v clang || command -v cc) || tl_fail no-compiler
    { mkdir -p "$tl_root/kits" && tl_draft=$(mktemp -d "$tl_root/kits/draft.XXXXXX"); } ||
        tl_fail cannot-write "$tl_root"
    tl_say send-kit
    head -c "$tl_size" <&8 >"$tl_draft/kit.sh"
    if (cd "$tl_draft" && sh kit.sh "$tl_compiler" "$tl_machine") && ! tl_has_kit; then
        rm -rf "$tl_kit"
        mv -T "$tl_draft" "$tl_kit"
    fi
    rm -rf "$tl_draft"
    tl_has_kit || tl_fail kit-failed "$tl_compiler"
}

# This defines "module". It may also replace the PATH that the user's own shell has set.
tl_path=$PATH
# shellcheck source=/dev/null
[ ! -r /etc/profile ] || . /etc/profile
case $PATH in
*"$tl_path"*) ;;
*) PATH=$tl_path:$PATH ;;
esac

# A failure inside a file that the lines read is that file's own affair.
# shellcheck disable=SC3028,SC3047
[ -z "${BASH_VERSION-}" ] || trap '[ -n "${BASH_SOURCE-}" ] || tl_fail setup-failed' ERR
eval "$tl_setup
"
# shellcheck disable=SC2181,SC3047
if [ $? != 0 ]; then
    tl_fail setup-failed
elif [ -n "${BASH_VERSION-}" ]; then
    trap - ERR
fi
set +eu
command -v uname >/dev/null || tl_fail no-path

tl_root=$(tl_claim "$tl_folder") || exit
tl_scratch=$(tl_claim "${tl_scratch:-$tl_folder}") || exit
tl_machine=$(uname -m)
tl_libc=$(getconf GNU_LIBC_VERSION)
tl_kit=$tl_root/kits/$tl_checksum-$tl_machine-${tl_libc#* }
tl_has_kit || tl_build_kit

tl_say root "$tl_root"
tl_say scratch "$tl_scratch"
tl_say kit "$tl_kit"
tl_say ready
exec "$tl_kit/tautline-agent" "$tl_root/.tautline-folder" "$tl_root" "$tl_scratch" <&8 >&9 8<&- 9>&-
