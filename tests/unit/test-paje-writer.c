#include <fcntl.h>
#include <malloc.h>
#include <math.h>

#include "paje-scene.h"

static void test_states(Scene *s, gconstpointer data) {
    assert_refused(tlpaje_pop_state(s->a, 9, s->state, NO_FIELDS), EMPTY, "no state to pop");
    assert_ok(tlpaje_push_state(s->a, 1, s->run, NO_FIELDS));
    assert_ok(tlpaje_push_state(s->a, 1.5, s->run, NO_FIELDS));
    assert_ok(tlpaje_set_state(s->a, 2, s->run, NO_FIELDS));
    assert_ok(tlpaje_pop_state(s->a, 3, s->state, NO_FIELDS));
    assert_refused(tlpaje_pop_state(s->a, 3, s->state, NO_FIELDS), EMPTY, "\"a\"");
    assert_refused(tlpaje_push_state(s->a, 2.5, s->run, NO_FIELDS), TIME, "from 3 to 2.5");
    assert_ok(tlpaje_push_state(s->b, -1, s->run, NO_FIELDS));
    assert_ok(tlpaje_new_event(s->a, 0, s->mark, NO_FIELDS));
    g_assert_cmpstr(scene_news(s), ==,
                    "0 1 ^3 ^2 ^1\n0 1.5 ^3 ^2 ^1\n1 2 ^3 ^2\n2 2 ^3 ^2 ^1\n1 3 ^3 ^2\n"
                    "0 -1 ^3 ^3 ^1\n3 0 ^4 ^2 ^1\n");

    assert_ok(tlpaje_reset_state(s->b, 4, s->state, NO_FIELDS));
    g_assert_true(g_str_has_suffix(scene_news(s), "%EndEventDef\n1 4 ^3 ^3\n17 4 ^3 ^3\n"));
    assert_refused(tlpaje_pop_state(s->b, 5, s->state, NO_FIELDS), EMPTY, "no state");
}

static void test_variables(Scene *s, gconstpointer data) {
    assert_refused(tlpaje_add_variable(s->a, 1, s->variable, 1, NO_FIELDS), EMPTY, "not been set");
    assert_refused(tlpaje_set_variable(s->a, 1, s->variable, NAN, NO_FIELDS), ARGUMENT, "finite");
    assert_refused(tlpaje_sub_variable(s->a, 1, s->variable, 1, NO_FIELDS), EMPTY, "not been set");
    assert_refused(tlpaje_set_variable(s->a, NAN, s->variable, 1, NO_FIELDS), ARGUMENT, "time");
    assert_ok(tlpaje_set_variable(s->a, 1, s->variable, 16777217, NO_FIELDS));
    assert_ok(tlpaje_add_variable(s->a, 1, s->variable, 0.1, NO_FIELDS));
    assert_ok(tlpaje_sub_variable(s->a, 2, s->variable, -2, NO_FIELDS));
    g_assert_cmpstr(scene_news(s), ==, "4 1 ^5 ^2 16777217\n5 1 ^5 ^2 0.1\n6 2 ^5 ^2 -2\n");
}

static void test_wrong_types(Scene *s, gconstpointer data) {
    TlpajeWriter *other = tlpaje_open("/dev/null");

    assert_refused(tlpaje_push_state(s->process, 1, s->run, NO_FIELDS), TYPE, "not a child");
    assert_refused(tlpaje_push_state(s->a, 1, s->mark, NO_FIELDS), TYPE, "not a state type");
    assert_refused(tlpaje_pop_state(s->root, 1, tlpaje_root_type(s->writer), NO_FIELDS), TYPE, "");
    assert_refused(tlpaje_push_state(s->a, 1, NULL, NO_FIELDS), ARGUMENT, "NULL");
    assert_refused(tlpaje_push_state(NULL, 1, s->run, NO_FIELDS), ARGUMENT, "container is NULL");
    assert_no_handle(tlpaje_create_container(s->root, 1, s->thread_type, "c", NO_FIELDS), TYPE, "");
    assert_no_handle(tlpaje_create_container(s->a, 1, s->state, "c", NO_FIELDS), TYPE, "container");
    assert_no_handle(
        tlpaje_create_container(tlpaje_root(other), 1, s->process_type, "c", NO_FIELDS), TYPE, "");
    assert_no_handle(tlpaje_define_state_type(s->state, "c"), TYPE, "not a container type");
    assert_no_handle(tlpaje_define_value(s->variable, "c", NULL), TYPE, "no named values");
    assert_no_handle(tlpaje_define_value(s->state, "c", &(TlpajeColor){255}), ARGUMENT, "0 to 1");
    assert_no_handle(tlpaje_define_link_type(s->process_type, "c", s->thread_type, s->state), TYPE,
                     "");
    assert_no_handle(
        tlpaje_define_link_type(s->process_type, "c", tlpaje_root_type(other), s->thread_type),
        TYPE, "another writer");
    g_assert_cmpstr(scene_news(s), ==, "");
    assert_ok(tlpaje_close(other));
}

static void test_names(Scene *s, gconstpointer data) {
    g_autofree char *longest = g_strnfill(TLPAJE_MAX_TEXT, 'x');
    const TlpajeField one_more = tlpaje_string("Note", "x");
    char dirty[] = "a \"b\"\r\n";

    assert_no_handle(tlpaje_define_value(s->state, dirty, NULL), TEXT, "double quote after \"a \"");
    assert_no_handle(tlpaje_define_value(s->state, "a\nb", NULL), TEXT, "line break");
    assert_no_handle(tlpaje_define_value(s->state, "^1", NULL), TEXT, "alias");
    assert_no_handle(tlpaje_define_container_type(s->process_type, "0"), TEXT, "root");
    assert_no_handle(tlpaje_create_container(s->root, 0, s->process_type, longest, &one_more, 1),
                     TEXT, "262144");
    g_assert_true(tlpaje_define_value(s->state, "run", NULL) != s->run);
    g_assert_true(tlpaje_find_value(s->state, "run") == s->run);
    assert_no_handle(tlpaje_find_value(s->state, "walk"), NOT_FOUND, "walk");
    tlpaje_define_value(s->state, tlpaje_clean_text(dirty), NULL);
    tlpaje_define_value(s->state, "", NULL);
    tlpaje_define_value(s->state, "x#y", NULL);
    tlpaje_define_value(s->state, "^é", NULL);
    g_assert_cmpstr(scene_news(s), ==,
                    "16 ^2 ^3 run\n16 ^3 ^3 \"a 'b'  \"\n16 ^4 ^3 \"\"\n16 ^5 ^3 \"x#y\"\n"
                    "16 ^6 ^3 ^é\n");

    g_assert_nonnull(tlpaje_define_value(s->state, longest, NULL));
    g_assert_cmpuint(strlen(scene_news(s)), ==, strlen("16 ^7 ^3 \n") + TLPAJE_MAX_TEXT);
}

static void test_fields(Scene *s, gconstpointer data) {
    const TlpajeField fields[] = {
        tlpaje_string("File", ""),   tlpaje_int("Line", INT64_MIN),
        tlpaje_hex("At", 0xf00d),    tlpaje_double("Share", 0.25),
        tlpaje_date("Queued", 1e-6), tlpaje_color("Tint", (TlpajeColor){1, 0.5, 0})};

    assert_ok(tlpaje_push_state(s->a, 1, s->run, fields, G_N_ELEMENTS(fields)));
    assert_ok(tlpaje_pop_state(s->a, 2, s->state, fields, 1));
    g_assert_cmpstr(scene_news(s), ==,
                    "%EventDef PajePushState 17\n% Time date\n% Type string\n% Container string\n"
                    "% Value string\n% File string\n% Line int\n% At hex\n% Share double\n"
                    "% Queued date\n% Tint color\n%EndEventDef\n"
                    "17 1 ^3 ^2 ^1 \" \" -9223372036854775808 0xf00d 0.25 0.000001 \"1 0.5 0\"\n"
                    "%EventDef PajePopState 18\n% Time date\n% Type string\n% Container string\n"
                    "% File string\n%EndEventDef\n18 2 ^3 ^2 \"\"\n");

    assert_ok(tlpaje_push_state(s->b, 1, s->run, fields, G_N_ELEMENTS(fields)));
    g_assert_true(g_str_has_prefix(scene_news(s), "17 1 "));
    assert_ok(tlpaje_pop_state(s->b, 2, s->state, &(TlpajeField){"File", TLPAJE_FIELD_INT}, 1));
    g_assert_true(g_str_has_suffix(scene_news(s), "% File int\n%EndEventDef\n19 2 ^3 ^3 0\n"));
}

static TlpajeStatus mark_with(Scene *s, TlpajeField first, TlpajeField second) {
    return tlpaje_new_event(s->a, 9, s->mark, (TlpajeField[]){first, second}, 2);
}

static void test_bad_fields(Scene *s, gconstpointer data) {
    g_autofree char *too_long = g_strnfill(TLPAJE_MAX_FIELD_NAME + 1, 'x');
    const TlpajeField good = tlpaje_int("Size", 1);
    TlpajeField many[16];

    assert_refused(mark_with(s, good, good), FIELD, "Two fields");
    assert_refused(mark_with(s, good, tlpaje_int("Value", 1)), FIELD, "reserved");
    assert_refused(mark_with(s, good, tlpaje_int("EndEventDef", 1)), FIELD, "reserved");
    assert_refused(mark_with(s, good, tlpaje_int("a b", 1)), FIELD, "one word");
    assert_refused(mark_with(s, good, tlpaje_int("", 1)), FIELD, "one word");
    assert_refused(mark_with(s, good, tlpaje_int(too_long, 1)), FIELD, "255");
    assert_refused(mark_with(s, good, tlpaje_int(NULL, 1)), ARGUMENT, "NULL");
    assert_refused(mark_with(s, good, tlpaje_string("Text", NULL)), ARGUMENT, "NULL");
    assert_refused(mark_with(s, good, tlpaje_string("Text", "\"")), TEXT, "quote");
    assert_refused(mark_with(s, good, tlpaje_double("Real", INFINITY)), ARGUMENT, "Real");
    assert_refused(mark_with(s, good, (TlpajeField){"Odd", 77}), FIELD, "unknown type");
    assert_refused(tlpaje_new_event(s->a, 9, s->mark, NULL, 1), ARGUMENT, "NULL");
    for (size_t i = 0; i < G_N_ELEMENTS(many); i++)
        many[i] = tlpaje_int(too_long + 1 + i, 1);
    assert_refused(tlpaje_new_event(s->a, 9, s->mark, many, 16), FIELD, "room for 15");
    g_assert_cmpstr(scene_news(s), ==, "");
    assert_ok(tlpaje_new_event(s->a, 1, s->mark, many, 15));
}

static TlpajeStatus start(Scene *s, double time, const char *key) {
    return tlpaje_start_link(s->process, time, s->message, s->a, key, NO_FIELDS);
}

static TlpajeStatus end(Scene *s, double time, const char *key) {
    return tlpaje_end_link(s->process, time, s->message, s->b, key, NO_FIELDS);
}

static void test_links(Scene *s, gconstpointer data) {
    const TlpajeValue *other = tlpaje_define_value(s->link, "other", NULL);

    scene_news(s);
    assert_ok(start(s, 5, "k 1"));
    assert_refused(start(s, 5, "k 1"), LINK, "already has its start");
    assert_refused(tlpaje_end_link(s->process, 6, other, s->b, "k 1", NO_FIELDS), LINK, "values");
    assert_refused(tlpaje_end_link(s->process, 6, s->message, s->root, "k 1", NO_FIELDS), TYPE,
                   "must end at");
    assert_refused(end(s, 6, ""), TEXT, "empty");
    g_assert_cmpstr(scene_news(s), ==, "");
    assert_ok(end(s, 3, "k 1"));
    g_assert_cmpstr(scene_news(s), ==, "8 3 ^6 ^1 ^1 ^3 \"k 1\"\n7 5 ^6 ^1 ^1 ^2 \"k 1\"\n");
    assert_refused(end(s, 7, "k 1"), LINK, "used before");

    assert_ok(end(s, 4, "late"));
    assert_refused(start(s, 1, "late"), TIME, "from 5 to 4");
    assert_refused(tlpaje_destroy_container(s->root, 9, NO_FIELDS), LINK, "has only its end");
    assert_ok(tlpaje_cancel_link(s->process, s->link, "late"));
    assert_refused(tlpaje_cancel_link(s->process, s->link, "late"), NOT_FOUND, "late");

    assert_ok(start(s, 100, "alone"));
    assert_refused(scene_close(s), LINK, "\"alone\"");
    g_assert_cmpstr(scene_news(s), ==, "10 5 0 0\n");
}

static void test_keys(Scene *s, gconstpointer data) {
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int round = 0; round < 5000; round++) {
        char key[TLPAJE_KEY_SIZE] = "";
        if (round % 8 == 0) {
            assert_ok(tlpaje_new_key(s->process, s->link, key));
            g_assert_false(g_hash_table_contains(used, key));
        } else {
            for (int i = g_rand_int_range(random, 1, 5); i-- > 0;)
                key[i] = "^^0123456789"[g_rand_int_range(random, 0, 12)];
        }
        const gboolean is_new = g_hash_table_add(used, g_strdup(key));
        g_assert_cmpint(start(s, 1, key), ==, is_new ? TLPAJE_OK : TLPAJE_ERROR_LINK);
        if (is_new)
            assert_ok(end(s, 1, key));
    }
}

static void test_destruction(Scene *s, gconstpointer data) {
    assert_ok(tlpaje_push_state(s->a, 5, s->run, NO_FIELDS));
    assert_refused(tlpaje_destroy_container(s->process, 4, NO_FIELDS), TIME, "\"a\" goes on to 5");
    assert_ok(tlpaje_destroy_container(s->b, 7, NO_FIELDS));
    assert_refused(tlpaje_destroy_container(s->process, 6, NO_FIELDS), TIME, "\"b\" goes on to 7");
    assert_ok(tlpaje_destroy_container(s->process, 8, NO_FIELDS));
    assert_refused(tlpaje_pop_state(s->a, 9, s->state, NO_FIELDS), DESTROYED, "at 8");
    assert_refused(tlpaje_destroy_container(s->b, 9, NO_FIELDS), DESTROYED, "at 7");
    assert_refused(start(s, 9, "k"), DESTROYED, "process");
    assert_refused(tlpaje_trace_file(s->a, "more.paje"), DESTROYED, "\"a\"");
    assert_no_handle(tlpaje_create_container(s->process, 9, s->thread_type, "c", NO_FIELDS),
                     DESTROYED, "process");
    assert_ok(tlpaje_destroy_container(s->root, 20, NO_FIELDS));
    assert_ok(scene_close(s));
    g_assert_cmpstr(scene_news(s), ==, "0 5 ^3 ^2 ^1\n10 7 ^2 ^3\n10 8 ^1 ^1\n10 20 0 0\n");
}

static void test_memory_is_flat(Scene *s, gconstpointer data) {
    const size_t before = mallinfo2().uordblks;

    for (int i = 0; i < 100000; i++)
        assert_ok(tlpaje_push_state(s->a, i, s->run, &(TlpajeField){"Size", TLPAJE_FIELD_INT}, 1));
    g_assert_cmpuint(mallinfo2().uordblks, <, before + 4096);
    assert_ok(tlpaje_reset_state(s->a, 1e5, s->state, NO_FIELDS));
    g_assert_true(g_str_has_suffix(scene_news(s), "\n1 100000 ^3 ^2\n18 100000 ^3 ^2\n"));
}

static void test_write_errors(void) {
    TlpajeWriter *writer = tlpaje_open("/dev/full");
    TlpajeType *type = tlpaje_define_variable_type(tlpaje_root_type(writer), "Load", NULL);
    const int read_only = open("/dev/null", O_RDONLY);
    int count = 0;

    while (tlpaje_set_variable(tlpaje_root(writer), 0, type, 1, NO_FIELDS) == TLPAJE_OK)
        g_assert_cmpint(++count, <, 100000);
    assert_refused(tlpaje_set_variable(tlpaje_root(writer), 0, type, 1, NO_FIELDS), IO, "No space");
    assert_no_handle(tlpaje_define_state_type(tlpaje_root_type(writer), "State"), IO, "No space");
    assert_refused(tlpaje_close(writer), IO, "No space");
    assert_refused(tlpaje_close(tlpaje_open("/dev/full")), IO, "No space");
    assert_no_handle(tlpaje_open("/dev/null/trace"), IO, "/dev/null/trace: Not a directory");
    assert_no_handle(tlpaje_define_state_type(tlpaje_root_type(NULL), "State"), ARGUMENT,
                     "The type is NULL. An earlier call failed: Cannot create /dev/null/trace");
    assert_no_handle(tlpaje_open_fd(read_only), IO, "not open for writing");
    close(read_only);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_scene_test("/paje-writer/states", test_states);
    add_scene_test("/paje-writer/variables", test_variables);
    add_scene_test("/paje-writer/wrong-types", test_wrong_types);
    add_scene_test("/paje-writer/names", test_names);
    add_scene_test("/paje-writer/fields", test_fields);
    add_scene_test("/paje-writer/bad-fields", test_bad_fields);
    add_scene_test("/paje-writer/links", test_links);
    add_scene_test("/paje-writer/keys", test_keys);
    add_scene_test("/paje-writer/destruction", test_destruction);
    add_scene_test("/paje-writer/memory-is-flat", test_memory_is_flat);
    g_test_add_func("/paje-writer/write-errors", test_write_errors);
    return g_test_run();
}
