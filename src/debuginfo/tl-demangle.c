#include "tl-demangle.h"

#include <glib.h>
#include <stdlib.h>

#define OPENMP_REGION "._omp_fn."
#define FORTRAN_MODULE "_MOD_"

/* From the C++ runtime, whose header is not C. */
char *cxa_demangle(const char *name, char *buffer, size_t *length,
                   int *status) __asm__("__cxa_demangle");

static gboolean is_clone_suffix(const char *suffix) {
    static const char *const kinds[] = {".cold",     ".isra",       ".constprop",
                                        ".part",     ".llvm",       ".__uniq",
                                        ".lto_priv", ".localalias", OPENMP_REGION};

    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_str_has_prefix(suffix, kinds[i]))
            return TRUE;
    return g_ascii_isdigit(suffix[1]);
}

static char *demangle_base(const char *base) {
    const char *module_end = strstr(base, FORTRAN_MODULE);

    if (g_str_has_prefix(base, "_Z")) {
        int status = 0;
        char *plain = cxa_demangle(base, NULL, NULL, &status);
        char *name = plain != NULL && g_str_has_suffix(base, "D0Ev") && strchr(plain, '~') != NULL
                         ? g_strconcat(plain, " [deleting]", NULL)
                         : g_strdup(plain != NULL ? plain : base);
        free(plain);
        return name;
    }
    if (g_str_has_prefix(base, "__") && module_end != NULL && module_end > base + 2)
        return g_strdup_printf("%.*s::%s", (int)(module_end - base - 2), base + 2,
                               module_end + strlen(FORTRAN_MODULE));
    return g_strdup(base);
}

char *tl_demangle(const char *symbol) {
    g_autofree char *base = g_strndup(symbol, strcspn(symbol, "@"));
    const char *region = strstr(symbol, OPENMP_REGION);

    for (char *dot = strchr(base, '.'); dot != NULL; dot = strchr(dot + 1, '.')) {
        if (dot > base && is_clone_suffix(dot)) {
            *dot = '\0';
            break;
        }
    }

    g_autofree char *name = demangle_base(base);
    if (region == NULL)
        return g_steal_pointer(&name);
    region += strlen(OPENMP_REGION);
    return g_strdup_printf("%s [OpenMP region %.*s]", name, (int)strspn(region, G_CSET_DIGITS),
                           region);
}
