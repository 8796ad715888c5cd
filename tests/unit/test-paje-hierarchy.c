#include "paje-scene.h"

static TlpajeStatus parse(Scene *s, const char *text) {
    /* With no NUL after it, so that ASan sees a read past the end. */
    g_autofree char *copy = g_memdup2(text, MAX(strlen(text), 1));
    return tlpaje_parse_hierarchy(s->writer, copy, strlen(text), "h.plist");
}

static void test_every_word(Scene *s, gconstpointer data) {
    g_autoptr(GString) lines = g_string_new(NULL);

    assert_ok(parse(s, "\xef\xbb\xbf// A comment\r\n{\r\n"
                       "links = ({name = Send; from = Core; to = 0; values = (small,)});\n"
                       "containers = ({ /* another */ \"name\" = Host// and one more\n;\n"
                       "  containers = (Core);\n"
                       "  states = ({name = \"a\\tb\\\\ \\101\\U00e9\\Ud83d\\Ude00é\";\n"
                       "             values = ({name = hot; color = (1, .5, 0)}, \"\")});\n"
                       "  events = ({name = Mark; color = \"#FF0033\";});\n"
                       "  variables = (Load);\n"
                       "});}"));
    g_auto(GStrv) all = g_strsplit(scene_news(s), "\n", -1);
    for (char **line = all; *line != NULL; line++)
        if (g_ascii_isdigit(**line))
            g_string_append_printf(lines, "%s|", *line);
    g_assert_cmpstr(lines->str, ==,
                    "11 ^7 0 Host|11 ^8 ^7 Core|12 ^9 ^7 \"a\tb\\ Aé😀é\"|17 ^1 ^9 \"1 0.5 0\" hot|"
                    "16 ^2 ^9 \"\"|18 ^10 ^7 \"1 0 0.2\" Mark|14 ^11 ^7 Load|15 ^12 0 ^8 0 Send|"
                    "16 ^1 ^12 small|");

    const TlpajeType *root = tlpaje_root_type(s->writer);
    g_assert_nonnull(tlpaje_find_value(tlpaje_find_type(root, "Send"), "small"));
    g_assert_nonnull(tlpaje_find_type(tlpaje_find_type(root, "Host"), "Core"));
    assert_no_handle(tlpaje_find_type(root, "Core"), NOT_FOUND, "Core");
}

static void test_mistakes(Scene *s, gconstpointer data) {
    static const char *const cases[][2] = {
        {"", ":1: Expected a string, '(' or '{', but the file ends"},
        {"(a)", ":1: A hierarchy begins with '{'"},
        {"<?xml", ":1: The file is XML"},
        {"{}\n}", ":2: Expected the end of the file, not '}'"},
        {"{\r\nstates = (a)\r\nevents = (b); }", ":3: Expected ';', not 'e'"},
        {"{\rstates = (a b); }", ":2: Expected ',' or ')', not 'b'"},
        {"{ states (a); }", ":1: Expected '='"},
        {"{ states = (é); }", ":1: Expected a string, '(' or '{', not the byte 0xc3"},
        {"{\n/* open\n\n", ":2: The comment does not end"},
        {"{\nstates = (\"open\n\\", ":2: The string does not end"},
        {"{ states = (\"C:\\dir\"); }", ":1: The escape"},
        {"{ states = (\"\\Ud83d\"); }", ":1: The escape"},
        {"{ states = (\"\\0\"); }", ":1: The escape"},
        {"{ states = (\"a\\\"\"); }", ":1: Paje cannot hold the double quote"},
        {"{ states = a; }", ":1: \"states\" must be a list"},
        {"{ states = ((a)); }", ":1: Expected a name"},
        {"{ states = (a);\nstates = (b); }", ":2: \"states\" was already given on line 1"},
        {"{ states = (a);\nevents = (a); }", ":2: \"0\" already has a member \"a\""},
        {"{ states = (a,\n{}); }", ":2: \"name\" is missing"},
        {"{ states = ({name = (a)}); }", ":1: \"name\" must be a string"},
        {"{ states = ({name = a;\ncolor = b}); }",
         ":2: The key \"color\" is not one of those allowed here: values, name"},
        {"{ events = ({name = a; color = (255, 0, 0)}); }", ":1: A colour is"},
        {"{ events = ({name = a; color = (1, 0)}); }", ":1: A colour is"},
        {"{ events = ({name = a; color = (1, 0, nan)}); }", ":1: A colour is"},
        {"{ events = ({name = a; color = \"#fff\"}); }", ":1: A colour is"},
        {"{ containers = (0); }", ":1: Only the root"},
        {"{ links = (a); }", ":1: A link type needs"},
        {"{ links = ({name = a; from = 0;\nto = b}); }", ":2: No container type"},
        {"{ containers = ({name = b; containers = (b)}); links = ({name = a; from = b; to = b}) }",
         ":1: More than one container type"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *message = g_strconcat("h.plist", cases[i][1], NULL);
        assert_refused(parse(s, cases[i][0]), HIERARCHY, message);
    }
    g_assert_cmpstr(scene_news(s), ==, "");
}

static void test_files_and_limits(Scene *s, gconstpointer data) {
    g_autofree char *deep = g_strnfill(100000, '(');

    assert_refused(parse(s, deep), HIERARCHY, "200 deep");
    assert_refused(tlpaje_parse_hierarchy(s->writer, "\xff\xfe{\0}\0", 6, ""), HIERARCHY, "UTF-16");
    assert_refused(tlpaje_load_hierarchy(s->writer, "/dev/zero"), HIERARCHY, "larger than 16 MiB");
    assert_refused(tlpaje_load_hierarchy(s->writer, "/"), IO, "Is a directory");
    assert_refused(tlpaje_load_hierarchy(s->writer, "/dev/null/a"), IO, "Cannot read /dev/null/a");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_scene_test("/paje-hierarchy/every-word", test_every_word);
    add_scene_test("/paje-hierarchy/mistakes", test_mistakes);
    add_scene_test("/paje-hierarchy/files-and-limits", test_files_and_limits);
    return g_test_run();
}
