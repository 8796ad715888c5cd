"""Writes a seeded C++ project of a given size, with classes, virtual calls and a common header."""

import random
from pathlib import Path

CLASSES_PER_MODULE = 6
METHODS_PER_CLASS = 12
LINES_PER_MODULE = 1000

COMMON = """\
#pragma once
#include <string>
#include <vector>
struct Context { std::vector<double> values; std::string name; int depth; };
class Base { public: virtual ~Base(); virtual double step(Context &context) = 0; };
double clamp(double value);
"""


def header(module: int) -> str:
    text = f'#pragma once\n#include "common.h"\nnamespace part{module // 20} {{\n'
    for number in range(CLASSES_PER_MODULE):
        base = f"Solver{module}_{number - 1}" if number > 0 else "Base"
        text += f"class Solver{module}_{number} : public {base} {{\npublic:\n"
        text += "    double step(Context &context) override;\n"
        text += "".join(f"    double relax{m}(Context &context, int level);\n"
                        for m in range(METHODS_PER_CLASS))
        text += "private:\n    double total_ = 0;\n};\n"
    return text + "}\n"


def source(module: int, modules: int, chance: random.Random) -> str:
    others = chance.sample(range(modules), min(5, modules))
    text = "".join(f'#include "part{m // 20}/module{m}.h"\n' for m in [module, *others])
    text += f"namespace part{module // 20} {{\n"
    for number in range(CLASSES_PER_MODULE):
        name = f"Solver{module}_{number}"
        text += f"double {name}::step(Context &context) {{\n    return relax0(context, 0);\n}}\n"
        for method in range(METHODS_PER_CLASS):
            other = chance.choice(others)
            text += f"""\
double {name}::relax{method}(Context &context, int level) {{
    part{other // 20}::Solver{other}_{chance.randrange(CLASSES_PER_MODULE)} inner;
    for (double value : context.values) {{
        if (value > level)
            total_ += inner.relax{chance.randrange(METHODS_PER_CLASS)}(context, level + 1);
        else
            total_ -= relax{chance.randrange(METHODS_PER_CLASS)}(context, level - 1);
    }}
    context.depth++;
    return {"clamp(total_)" if method == 0 else "total_"};
}}

"""
    return text + "}\n"


def write(folder: Path, lines: int) -> None:
    modules = lines // LINES_PER_MODULE
    chance = random.Random(1)
    for module in range(modules):
        part = folder / f"part{module // 20}"
        part.mkdir(parents=True, exist_ok=True)
        (part / f"module{module}.h").write_text(header(module))
        (part / f"module{module}.cc").write_text(source(module, modules, chance))
    (folder / "common.h").write_text(COMMON)
    (folder /
     "main.cc").write_text('#include "part0/module0.h"\nint main() {\n    Context context;\n'
                           "    return part0::Solver0_0().step(context) > 0;\n}\n")
    (folder / "Makefile").write_text("all:\n")
