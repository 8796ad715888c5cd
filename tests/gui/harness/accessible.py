"""Widgets as AT-SPI shows them. Nothing is cached, and a search asks about a whole level of the
tree at once, which makes it many times faster than one through pyatspi."""

import re

from gi.repository import GLib

from .waiting import PATIENCE, Vanished, wait_for

ATSPI = "org.a11y.atspi."
PROPERTIES = "org.freedesktop.DBus.Properties"
NULL_PATH = "/org/a11y/atspi/null"
WINDOW_COORDS = 1
STATES = {"active": 1, "checked": 4, "editable": 7, "expanded": 10, "focused": 12,
          "pressed": 20, "selected": 23, "sensitive": 24}
# A search does not enter these unless it starts there: they expose hundreds of rows.
LARGE_ROLES = ("table", "grid", "tree", "tree grid")
CLOSED_ROLES = (*LARGE_ROLES, "scroll bar", "separator")
NAME = GLib.Variant("(ss)", (ATSPI + "Accessible", "Name"))


# Variant.unpack() is too slow for the thousands of replies in a search.
def text_in(reply):
    return reply.get_child_value(0).get_string()


def paths_in(reply):
    if reply is None:
        return []
    children = reply.get_child_value(0)
    return [children.get_child_value(n).get_child_value(1).get_string()
            for n in range(children.n_children())]


def matches(wanted, text):
    if isinstance(wanted, re.Pattern):
        return wanted.search(text) is not None
    return wanted is None or wanted == text


def plain(name):
    """GTK 4.8 names a button with a mnemonic "_Save Save"."""
    twice = re.fullmatch(r"(.+) \1", name.replace("_", "", 1))
    return twice[1] if twice else name


class Node:
    """One widget. Names and roles to search for are whole strings or compiled patterns."""

    def __init__(self, app, path, parent=None):
        self.app = app
        self.path = path
        self.parent = parent

    def __eq__(self, other):
        return isinstance(other, Node) and self.path == other.path

    def __hash__(self):
        return hash(self.path)

    def _send(self, interface, method, signature, arguments):
        parameters = GLib.Variant(signature, arguments) if signature else None
        reply, = self.app.call_all([(self.path, interface, method, parameters)])
        if reply is None:
            raise Vanished(f"{interface}.{method}{arguments} on {self.path}")
        return reply[0] if len(reply) else None

    def _call(self, interface, method, signature=None, *arguments):
        return self._send(ATSPI + interface, method, signature, arguments)

    def _get(self, interface, name):
        return self._send(PROPERTIES, "Get", "(ss)", (ATSPI + interface, name))

    @property
    def name(self):
        return plain(self._get("Accessible", "Name"))

    @property
    def description(self):
        return self._get("Accessible", "Description")

    @property
    def role(self):
        return self._call("Accessible", "GetRoleName")

    @property
    def children(self):
        return [Node(self.app, path, self) for _, path in self._call("Accessible", "GetChildren")]

    @property
    def text(self):
        return self._call("Text", "GetText", "(ii)", 0, self._get("Text", "CharacterCount"))

    @property
    def caret(self):
        return self._get("Text", "CaretOffset")

    @property
    def box(self):
        """x, y, width and height in its window."""
        return self._call("Component", "GetExtents", "(u)", WINDOW_COORDS)

    @property
    def window(self):
        return self if self.parent.parent is None else self.parent.window

    def has(self, state):
        """Whether it is "checked", "focused", "selected", "sensitive" or another of STATES."""
        return bool(self._call("Accessible", "GetState")[0] >> STATES[state] & 1)

    @property
    def showing(self):
        """False on a hidden tab or page. GTK has no such state, but picks only what is mapped."""
        if ATSPI + "Component" not in self._call("Accessible", "GetInterfaces"):
            return self.parent.showing
        x, y, width, height = self.box
        if width <= 0 or height <= 0:
            return False
        if self.role in LARGE_ROLES:
            self._survey()  # Rows that were never asked about cannot be picked.
        middle = y + height // 2
        # Picking gives nothing over an icon or bare text, so the padding is tried too.
        if any(self._pick(*point) for point in ((x + width // 2, middle), (x + 2, middle),
                                                (x - 2, middle), (x + width // 2, y))):
            return True
        disabled = self._find_insensitive_ancestor()
        return disabled is not None and disabled.parent.showing

    def _find_insensitive_ancestor(self):
        """GTK picks nothing in an insensitive widget."""
        if self == self.window:
            return None
        return self.parent._find_insensitive_ancestor() if self.has("sensitive") else self

    def _pick(self, x, y):
        _, path = self._call("Component", "GetAccessibleAtPoint", "(iiu)", x, y, WINDOW_COORDS)
        return path != NULL_PATH

    def _survey(self, wanted_role=None):
        """(node, name, role) for each descendant with such a role, in the order of the tree."""
        roles = self.app.roles
        found = []
        level = [((), self)]
        while level:
            replies = self._ask([node for _, node in level], "GetChildren")
            level = [((*place, n), Node(self.app, path, node))
                     for (place, node), children in zip(level, replies)
                     for n, path in enumerate(paths_in(children))]
            unknown = [node for _, node in level if node.path not in roles]
            roles.update((node.path, text_in(role)) for node, role
                         in zip(unknown, self._ask(unknown, "GetRoleName")) if role is not None)
            level = [entry for entry in level if entry[1].path in roles]
            found += [entry for entry in level if matches(wanted_role, roles[entry[1].path])]
            level = [entry for entry in level if roles[entry[1].path] not in CLOSED_ROLES]

        nodes = [node for _, node in sorted(found, key=lambda entry: entry[0])]
        names = self.app.call_all([(node.path, PROPERTIES, "Get", NAME) for node in nodes])
        return [(node, plain(text_in(name.get_child_value(0))), roles[node.path])
                for node, name in zip(nodes, names) if name is not None]

    def _ask(self, nodes, method):
        return self.app.call_all([(node.path, ATSPI + "Accessible", method, None)
                                  for node in nodes])

    def find_all(self, name=None, role=None, showing=True):
        """The descendants that match now."""
        found = []
        for node, its_name, _ in self._survey(role):
            try:
                if matches(name, its_name) and (not showing or node.showing):
                    found.append(node)
            except Vanished:
                pass
        return found

    def find(self, name=None, role=None, showing=True, timeout=PATIENCE):
        """Waits for a descendant, and returns the first."""
        return wait_for(lambda: self.find_all(name, role, showing),
                        f"a widget named {name!r} with the role {role!r}", timeout)[0]

    def wait_until_gone(self, name=None, role=None):
        wait_for(lambda: not self.find_all(name, role), f"{name!r} ({role}) to go")

    def labels(self):
        """The texts of the labels inside it."""
        return [name for _, name, _ in self._survey("label") if name]

    def dump(self):
        """The tree as text, to learn names and roles from."""
        def depth(node):
            return 0 if node is self else 1 + depth(node.parent)
        return "\n".join(f"{' ' * depth(node)}{role} {name!r}"
                         for node, name, role in self._survey()
                         if name and not re.match("Gtk|Adw|Panel", name))

    def activate(self):
        """Runs its accessible action. Use this in popovers, which report wrong positions."""
        wait_for(lambda: self.has("sensitive"), "a sensitive widget")
        self._call("Action", "DoAction", "(i)", 0)

    def set_text(self, text):
        self._call("EditableText", "SetTextContents", "(s)", text)

    def set_caret(self, offset):
        self._call("Text", "SetCaretOffset", "(i)", offset)

    def point(self, x=0.5, y=0.5):
        """Moves the pointer into it: an int counts pixels, and a float a share of its size."""
        left, top, width, height = self._settled_box()
        window, margin_x, margin_y = self.app.locate(self.window)
        self.app.xdotool("mousemove", "--window", window,
                         margin_x + left + (x if isinstance(x, int) else int(x * width)),
                         margin_y + top + (y if isinstance(y, int) else int(y * height)))

    def _settled_box(self):
        boxes = [self.box]

        def is_settled():
            boxes.append(self.box)
            return boxes[-3:] == [boxes[-1]] * 3
        wait_for(is_settled, "a widget to come to rest")
        return boxes[-1]

    def click(self, x=0.5, y=0.5, button=1, count=1):
        self.point(x, y)
        self.app.xdotool("click", "--repeat", count, "--delay", 1, button)


def call_all(connection, bus_name, calls):
    """Sends (path, interface, method, parameters) calls together. A failure is None."""
    replies = {}

    def receive(_, result, index):
        try:
            replies[index] = connection.call_finish(result)
        except GLib.Error:
            replies[index] = None

    for index, (path, interface, method, parameters) in enumerate(calls):
        connection.call(bus_name, path, interface, method, parameters,
                        None, 0, int(PATIENCE * 1000), None, receive, index)
    while len(replies) < len(calls):
        GLib.MainContext.default().iteration(True)
    return [replies[index] for index in range(len(calls))]
