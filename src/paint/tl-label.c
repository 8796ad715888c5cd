#include "tl-label.h"

#include <string.h>

/* No legible font averages less, so text longer than this allows need not be laid out. */
#define NARROWEST_LETTER 4.5
#define NARROWEST_TWO_ENDS 110

/* NULL if `name` has no qualifier. A lambda keeps the function that it lies in. */
static const char *skip_qualifier(const char *name) {
    int depth = 0;

    for (const char *p = name; *p != '\0'; p++) {
        if (strchr("<({[", *p) != NULL)
            depth++;
        else if (strchr(">)}]", *p) != NULL)
            depth--;
        else if (depth == 0 && (*p == ' ' || g_str_has_prefix(p, "::{")))
            break;
        else if (depth == 0 && g_str_has_prefix(p, "::"))
            return p + 2;
    }
    return NULL;
}

const char *tl_label_skip_qualifiers(const char *name) {
    for (const char *rest = name; rest != NULL; rest = skip_qualifier(name))
        name = rest;
    return name;
}

static double set_cut(PangoLayout *layout, const char *text, double width, PangoEllipsizeMode cut) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    int taken;

    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_ellipsize(layout, cut);
    pango_layout_set_width(layout, width < 0 ? -1 : pango_units_from_double(width));
    pango_layout_set_text(layout, valid, -1);
    pango_layout_get_pixel_size(layout, &taken, NULL);
    return taken;
}

double tl_label_set_text(PangoLayout *layout, const char *text, double width) {
    return set_cut(layout, text, width, PANGO_ELLIPSIZE_END);
}

double tl_label_set_two_ends(PangoLayout *layout, const char *text, double width) {
    return set_cut(layout, text, width, PANGO_ELLIPSIZE_MIDDLE);
}

double tl_label_set_name(PangoLayout *layout, const char *name, double width, const char *mark) {
    for (const char *rest = name; rest != NULL; rest = skip_qualifier(rest)) {
        if ((double)strlen(rest) * NARROWEST_LETTER > width)
            continue;
        g_autofree char *text = g_strconcat(rest != name ? mark : "", rest, NULL);
        const double taken = tl_label_set_text(layout, text, -1);
        if (taken <= width)
            return taken;
    }
    /* Long names often differ only at their ends. */
    return set_cut(layout, tl_label_skip_qualifiers(name), width,
                   width >= NARROWEST_TWO_ENDS ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_END);
}
