#!/bin/sh
# pack-kit.sh SCRIPT DEPFILE RUNTIME-FLAGS PATH...: writes a script that holds the files, and those
# in the folders, and builds from them what Tautline needs on a host. That script works in the
# current folder, and takes the compiler and the machine's name.
set -eu
script=$1 depfile=$2 flags=$3
shift 3

depend_on() {
    printf ' %s' "$(printf %s "$1" | sed 's/ /\\ /g')" >>"$depfile"
}

# pack FILE FOLDER
pack() {
    depend_on "$1"
    echo "cat >$2/${1##*/} <<'END OF FILE'"
    cat "$1"
    echo 'END OF FILE'
}

exec >"$script"
printf %s: "$script" >"$depfile"
echo "set -e; flags='$flags'; mkdir src"
for path; do
    if [ -d "$path" ]; then
        depend_on "$path"
        echo "mkdir src/${path##*/}"
        for file in "$path"/*.[chS] "$path"/*.inc; do
            [ ! -f "$file" ] || pack "$file" "src/${path##*/}"
        done
    else
        pack "$path" src
    fi
done
echo >>"$depfile"

cat <<'END'
compiler=$1 machine=$2
compile() {
    "$compiler" -std=gnu11 -O2 -D_GNU_SOURCE -Isrc "$@"
}
compile -o tautline-agent src/agent/*.c &
agent=$!
compile -o tautline-cc src/cc/*.c &
wrapper=$!
compile -shared -fPIC -fvisibility=hidden -pthread -o libtautline-rt.so src/rt/*.c \
    $(find src/rt -name "*-$machine.S") $flags -ldl
compile -fPIC -c -o src/stubs.o "src/stubs/tl-stubs-$machine.S"
ar rcs libtautline-stubs.a src/stubs.o
wait $agent
wait $wrapper
mv src/measured-build.cmake .
rm -r src kit.sh
END
