#include "tl-name.h"

static void test_known_names(void) {
    static const struct {
        const char *name;
        int depth;
        const char *brief, *space, *class_name;
    } cases[] = {
        {"main", -1, "main", NULL, NULL},
        {"grid::Solver::solve(int) const", 1, "grid::Solver::solve", "grid", "grid::Solver"},
        {"grid::dot(double const*, int)", 1, "grid::dot", "grid", NULL},
        {"Domain::x(int)", 0, "Domain::x", NULL, "Domain"},
        {"heat::step", 1, "heat::step", "heat", NULL},
        {"unsigned long const* max<double>(double, double)", -1, "max<double>", NULL, NULL},
        {"std::vector<std::pair<int, int>, std::allocator<std::pair<int, int> > >::size() const",
         -1, "std::vector<…>::size", "std", "std::vector"},
        {"(anonymous namespace)::helper(int)", -1, "helper", NULL, NULL},
        {"Field<double>::operator()(int, int)", -1, "Field<double>::operator()", NULL, "Field"},
        {"bool std::operator< <int>(A<int> const&, A<int> const&)", -1, "std::operator<<int>",
         "std", NULL},
        {"operator new(unsigned long)", -1, "operator new", NULL, NULL},
        {"A::operator std::pair<int, int>() const", -1, "A::operator std::pair<int, int>", NULL,
         "A"},
        {"Pool::run(int)::{lambda(int, std::pair<int, int>)#2}::operator()(int) const", 0,
         "Pool::run::{lambda#2}", NULL, "Pool"},
        {"Shape::~Shape() [deleting]", 0, "Shape::~Shape [deleting]", NULL, "Shape"},
        {"label[abi:cxx11](int)", -1, "label", NULL, NULL},
        {"std::enable_if<(1)<(2), int>::type pick<3>()", -1, "pick<3>", NULL, NULL},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(TlNameParts) parts = {0};
        tl_name_parts_init(&parts, cases[i].name, cases[i].depth);
        g_assert_cmpstr(parts.brief, ==, cases[i].brief);
        g_assert_cmpstr(parts.namespace_name, ==, cases[i].space);
        g_assert_cmpstr(parts.class_name, ==, cases[i].class_name);
    }
}

static void test_any_text_gives_a_name(void) {
    static const char *const pieces[] = {"(", ")",        "<", ">", "::",      ":",
                                         " ", "operator", "a", "é", "{lambda", "}",
                                         "#", "[abi:",    "]", "*", " const",  ","};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int round = 0; round < 50000; round++) {
        g_autoptr(GString) name = g_string_new(NULL);
        for (int n = g_rand_int_range(random, 1, 12); n > 0; n--)
            g_string_append(name, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);

        g_auto(TlNameParts) parts = {0};
        tl_name_parts_init(&parts, name->str, g_rand_int_range(random, -1, 3));
        g_assert_cmpstr(parts.brief, !=, "");
        g_assert_true(g_utf8_validate(parts.brief, -1, NULL));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/name/known", test_known_names);
    g_test_add_func("/name/any-text", test_any_text_gives_a_name);
    return g_test_run();
}
