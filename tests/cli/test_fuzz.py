"""Runs each libFuzzer target under ASan and UBSan, for TAUTLINE_FUZZ_SECONDS."""

import os
import subprocess

import pytest

from paje import EVERY_KIND

pytestmark = pytest.mark.full

SEEDS = {
    "arguments": b"-c 'a b.c' -o \"x\\ y\" -x c-header -O2 -g0",
    "diagnostics": b"make: Entering directory '/a'\nb.c:1:2: error: c\nd.f90:3:4:\n\nError: e\n",
    "hierarchy": b'{containers = ({name = a; events = ({name = "b\\U00e9"; color = (1, 0, .5);'
                 b' values = (c, {name = d; color = "#00ff00"})}); states = (e); variables = (f)});'
                 b" /* g */ links = ({name = h; from = a; to = 0;}); } // i",
    "hosts": b"\x10\0\0\0\x0ef\x001\x002\x003\0a/b/c\0\x13\0\0\0\x021\0\nrow|p*|up|5:00|0/1/0/1\n"
             b"row|7|7|PENDING|Priority|p|0:00|5:00|1|a\nssh: b\nOffending RSA key in c:1",
    "includes": b'#ifndef A\n#define A\n# include "text.h"\n#if B\n#include <span>\n#endif\n'
                b"#pragma omp for\ncc -I. -isystem /a -std=gnu++23 -include b -x c -D_C",
    "names": b"int a::B<c(d)>::operator<< <e>(f) const::{lambda(g)#1}::operator()() [deleting]",
    "paje": EVERY_KIND.encode(),
}


@pytest.fixture(scope="module")
def fuzz_build(source_root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")
    subprocess.run(["meson", "setup", folder, source_root, "-Dgui=false", "-Db_lundef=false",
                    "-Db_sanitize=address,undefined", "-Dc_args=-fsanitize=fuzzer-no-link"],
                   env={**os.environ, "CC": "clang"}, check=True)
    return folder


@pytest.mark.parametrize("name", [*SEEDS, "raw"])
def test_fuzz(name, fuzz_build, build_folder, lab, tmp_path):
    target = f"tests/fuzz/fuzz-{name}"
    subprocess.run(["ninja", "-C", fuzz_build, target], check=True)
    corpus = tmp_path / "corpus"
    corpus.mkdir()
    if name in SEEDS:
        (corpus / "seed").write_bytes(SEEDS[name])
    else:
        program = lab.build("lives.c", "gcc", "-s")
        subprocess.run([program, "fork"], check=True, env={
            "LD_PRELOAD": build_folder / "src/recorder/libtautline-rt.so",
            "TAUTLINE_RAW_FOLDER": corpus})
        for path in corpus.iterdir():
            path.write_bytes(path.read_bytes()[:6144].replace(b"/usr/lib", b"/nowhere"))

    seconds = os.environ.get("TAUTLINE_FUZZ_SECONDS", "60")
    done = subprocess.run([fuzz_build / target, f"-max_total_time={seconds}", corpus], cwd=tmp_path,
                          env={**os.environ, "UBSAN_OPTIONS": "halt_on_error=1",
                               "G_SLICE": "always-malloc"}, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stderr[-4000:]
