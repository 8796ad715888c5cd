"""libtautline-paje through ctypes, and pj_dump's view of a trace."""

import ctypes
import subprocess

HANDLES = ("open", "root", "define", "find", "create")


class Field(ctypes.Structure):
    """A TlpajeField that holds a string."""

    _fields_ = [("name", ctypes.c_char_p), ("type", ctypes.c_int), ("string", ctypes.c_char_p),
                ("rest_of_union", ctypes.c_double * 2)]


def convert(argument):
    """A dict becomes the two arguments for extra fields, and a tuple a colour."""
    if isinstance(argument, dict):
        fields = [Field(name.encode(), 0, text.encode()) for name, text in argument.items()]
        return [(Field * len(fields))(*fields), ctypes.c_size_t(len(fields))]
    if isinstance(argument, tuple):
        return [(ctypes.c_double * 3)(*argument)]
    if isinstance(argument, (int, float)):
        return [ctypes.c_double(argument)]
    return [argument.encode() if isinstance(argument, str) else argument]


class Library:
    """`library.name(...)` calls tlpaje_name and must succeed; `attempt` gives None if refused."""

    def __init__(self, path):
        self.library = ctypes.CDLL(str(path))
        self.library.tlpaje_error_message.restype = ctypes.c_char_p

    def attempt(self, name, *arguments):
        function = self.library[f"tlpaje_{name}"]
        gives_handle = name.startswith(HANDLES)
        function.restype = ctypes.c_void_p if gives_handle else ctypes.c_int
        result = function(*(part for argument in arguments for part in convert(argument)))
        if gives_handle:
            return result and ctypes.c_void_p(result)
        return result == 0 or None

    def __getattr__(self, name):
        def call(*arguments):
            result = self.attempt(name, *arguments)
            assert result, self.library.tlpaje_error_message()
            return result
        return call


def pj_dump(path, *options):
    done = subprocess.run(["pj_dump", *options, path], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout[-2000:]
    return sorted(done.stdout.splitlines())
