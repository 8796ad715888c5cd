"""The top functions by CPU time, beside perf on the plain program."""

import argparse
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from programs import add_program_options, build
from timing import BUILD, WRAPPER, Command, recorded

TOP = 8
ALIASES = {"cfree": "free", "cbrtf32x": "cbrt", "cbrtf64": "cbrt"}


def comparable(name: str) -> str:
    """Without parameters, return type and clone suffixes, which the two tools write differently."""
    region = re.search(r"(?:OpenMP region |_omp_fn\.)(\d+)", name)
    name = name.replace("(anonymous namespace)::", "")
    while (shorter := re.sub(r"<[^<>]*>|\[abi:\w+\]", "", name)) != name:
        name = shorter
    base = re.split(r"[(.@]| \[", name)[0].split(" ")[-1]
    base = ALIASES.get(base, re.sub(r"^__(vdso_|wrap_|GI___(libc_)?)?", "", base))
    return f"{base} #{region[1]}" if region else base


def capture(command: Command) -> list[str]:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()


def shares_of(lines: list[str]) -> Counter[str]:
    shares: Counter[str] = Counter()
    for line in lines:
        if match := re.match(r"\s*([\d.]+)%?\s+(?:\[.\] )?(.*\S)", line):
            shares[comparable(match[2])] += float(match[1])
    return shares


def ours(command: Command, run: Path) -> Counter[str]:
    capture(recorded(command, run))
    return shares_of(capture([BUILD / "tests/bench/by-symbol", run]))


def perfs(command: Command, data: Path) -> Counter[str]:
    """Time in the kernel goes to the function that entered it, as it does in Tautline."""
    capture(["perf", "record", "-e", "cpu-clock", "-g", "-o", data, "--", *command])
    text = "\n".join(capture(["perf", "script", "-i", data, "-F", "ip,sym", "--no-inline"]))
    stacks = [re.findall(r"^\s*(?!ffff[0-9a-f]{12} )[0-9a-f]+ (.*)", stack, re.MULTILINE)
              for stack in text.split("\n\n")]
    return shares_of([f"{100 / len(stacks):.9f} {stack[0]}" for stack in stacks if stack])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_program_options(parser)
    options = parser.parse_known_args()[0]

    with tempfile.TemporaryDirectory() as folder:
        plain = build(options, Path(folder, "plain"))
        instrumented = build(options, Path(folder, "ours"), before=[WRAPPER])
        perf = perfs(plain, Path(folder, "perf.data"))
        sampled = ours(plain, Path(folder, "sampled.tlrun"))
        default = ours(instrumented, Path(folder, "default.tlrun"))

    print("Share of CPU time, %     perf  sampled  default")
    for name, share in perf.most_common(TOP):
        print(f"{'':20} {share:8.1f} {sampled[name]:8.1f} {default[name]:8.1f}  {name}")


if __name__ == "__main__":
    main()
