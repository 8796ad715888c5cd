"""Small Paje traces, written in place."""

import os
from pathlib import Path

import pytest

PLACE = "Time date|Type string|Container string"
DEFINITIONS = {
    "CT": "DefineContainerType|Alias string|Type string|Name string",
    "ST": "DefineStateType|Alias string|Type string|Name string",
    "ET": "DefineEventType|Alias string|Type string|Name string",
    "VT": "DefineVariableType|Alias string|Type string|Name string|Color color",
    "LT": "DefineLinkType|Alias string|Type string|StartContainerType string"
          "|EndContainerType string|Name string",
    "value": "DefineEntityValue|Alias string|Type string|Name string|Color color",
    "create": f"CreateContainer|{PLACE}|Alias string|Name string",
    "destroy": "DestroyContainer|Time date|Type string|Name string",
    "set": f"SetState|{PLACE}|Value string",
    "push": f"PushState|{PLACE}|Value string",
    "pop": f"PopState|{PLACE}",
    "reset": f"ResetState|{PLACE}",
    "event": f"NewEvent|{PLACE}|Value string",
    "let": f"SetVariable|{PLACE}|Value double",
    "add": f"AddVariable|{PLACE}|Value double",
    "sub": f"SubVariable|{PLACE}|Value double",
    "start": f"StartLink|{PLACE}|Value string|StartContainer string|Key string",
    "end": f"EndLink|{PLACE}|Value string|EndContainer string|Key string",
}


def define(name, text):
    kind, *fields = text.split("|")
    return f"%EventDef Paje{kind} {name}\n" + "".join(f"% {f}\n" for f in fields) + "%EndEventDef\n"


HEADER = "".join(define(*item) for item in DEFINITIONS.items()) + """\
CT P 0 Process
ST S P State
ET E P Mark
VT V P Load "1 0 0"
LT L 0 P P Message
value w S Work "0 .5 1"
create 0 P 0 a "rank a"
create 0 P 0 b "rank b"
"""
FIRST_LINE = HEADER.count("\n") + 1

EVERY_KIND = HEADER + """\
push 1 S a w
push 2 S a "a, b # c"  # a comment
pop 3 S a
set 4 S a idle
push 4 S a w
reset 5 S a
event 5 E b tick
let 1 V b 10
add 2 V b 2.5
sub 2 V b 1
end 2.5 L 0 data b "key 1"
start 3e0 L 0 data a "key 1"
""" + define("sized", f"PushState|Size int|{PLACE}|Value string|File string|Line int") + """\
sized 64 6 S b w solver.c 12
destroy 7 P b
set 8 S a w
destroy 9 P a
"""


def corpus():
    """Rows of the corpus's list, as parameters."""
    folder = Path(os.environ.get("TAUTLINE_CORPUS", "")) / "paje"
    if "TAUTLINE_CORPUS" not in os.environ:
        return [pytest.param(None, None, marks=pytest.mark.skip("TAUTLINE_CORPUS is not set"))]
    names, *rows = (line.split("\t") for line in (folder / "SOURCES.tsv").read_text().splitlines())
    return [pytest.param(folder / row[0], dict(zip(names, row)), id=row[0]) for row in rows]
