#include <float.h>
#include <glib.h>
#include <math.h>

#include "../../src/paje/tl-number.h"

static int count_digits(const char *text) {
    const char *first = text + strspn(text, "-0.");
    return (int)strlen(first) - (strchr(first, '.') != NULL);
}

static void check(double number) {
    const TlpNumberText written = tlp_number_text(number);
    const double read = g_ascii_strtod(written.text, NULL);
    char shorter[TLP_NUMBER_ROOM];

    if (read != number || signbit(read) != signbit(number))
        g_error("%a was written as %s", number, written.text);
    int exponent;
    if (fabs(number) < 1e-11 || number == trunc(number) || count_digits(written.text) < 2 ||
        fabs(frexp(number, &exponent)) == 0.5)
        return;
    g_snprintf(shorter, sizeof shorter, "%.*g", count_digits(written.text) - 1, number);
    if (g_ascii_strtod(shorter, NULL) == number)
        g_error("%s is shorter than %s", shorter, written.text);
}

static void check_around(double number) {
    check(nextafter(number, 0));
    check(number);
    check(-nextafter(number, DBL_MAX));
}

static void test_examples(void) {
    const struct {
        double number;
        const char *text;
    } examples[] = {{0, "0"},
                    {-0.0, "-0"},
                    {0.1, "0.1"},
                    {0.1 + 0.2, "0.30000000000000004"},
                    {1e-9, "0.000000001"},
                    {86400.000000001, "86400.000000001"},
                    {1e18, "1000000000000000000"},
                    {-1e300, "-1.0000000000000001e+300"}};

    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        const TlpNumberText written = tlp_number_text(examples[i].number);
        g_assert_cmpstr(written.text, ==, examples[i].text);
    }
}

static void test_powers(void) {
    for (int exponent = -1074; exponent <= 1023; exponent++)
        check_around(ldexp(1, exponent));
    for (int exponent = -30; exponent <= 30; exponent++)
        check_around(pow(10, exponent));
    check_around(DBL_MAX);
}

static void test_random(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int round = 0; round < (g_test_slow() ? 10000000 : 20000); round++) {
        const double digits = floor(ldexp(g_rand_double(random), g_rand_int_range(random, 1, 54)));
        check(ldexp(1 + g_rand_double(random), g_rand_int_range(random, -45, 66)));
        check_around(digits / pow(10, g_rand_int_range(random, 0, 20)));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/paje-numbers/examples", test_examples);
    g_test_add_func("/paje-numbers/powers", test_powers);
    g_test_add_func("/paje-numbers/random", test_random);
    return g_test_run();
}
