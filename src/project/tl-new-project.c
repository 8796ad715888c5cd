#include "tl-new-project.h"

#include "tl-files.h"
#include "tl-install.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

static gboolean copy_files(const char *from, const char *to, GError **error) {
    g_auto(GStrv) names = tl_files_list(from);

    if (names[0] == NULL) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                    _("Tautline’s own folder “%s” is missing. Install Tautline again."), from);
        return FALSE;
    }
    if (!tl_files_make_folder(to, error))
        return FALSE;
    for (char **name = names; *name != NULL; name++) {
        g_autofree char *source = g_build_filename(from, *name, NULL);
        g_autofree char *target = g_build_filename(to, *name, NULL);
        if (g_file_test(source, G_FILE_TEST_IS_REGULAR) &&
            !tl_files_copy(source, target, NULL, error))
            return FALSE;
    }
    return TRUE;
}

TlProject *tl_new_project_create(const char *folder, TlLanguage language, GError **error) {
    static const char *const names[] = {
        [TL_LANGUAGE_C] = "c",
        [TL_LANGUAGE_CXX] = "c++",
        [TL_LANGUAGE_FORTRAN] = "fortran",
    };
    g_autofree char *templates = tl_install_dup_path(TL_INSTALL_TEMPLATES);
    g_autofree char *template = g_build_filename(templates, names[language], NULL);
    g_auto(GStrv) present = tl_files_list(folder);

    if (present[0] != NULL || g_file_test(folder, G_FILE_TEST_IS_REGULAR)) {
        g_autofree char *name = g_filename_display_name(folder);
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                    _("“%s” exists and is not empty. Choose another name or place."), name);
        return NULL;
    }
    return copy_files(template, folder, error) ? tl_project_open(folder, error) : NULL;
}

/* The copy appears whole, so that a full disk or a second window never leaves half of one. */
static gboolean copy_example(const char *folder, GError **error) {
    g_autofree char *example = tl_install_dup_path(TL_INSTALL_EXAMPLE);
    g_autofree char *draft = g_strdup_printf("%s.%08x", folder, g_random_int());
    gboolean copied = copy_files(example, draft, error);

    if (copied && g_rename(draft, folder) != 0 && errno != ENOTEMPTY)
        copied = tl_files_fail_to_write(folder, errno, error);
    tl_files_remove(draft, NULL);
    return copied;
}

TlProject *tl_new_project_open_example(GError **error) {
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "tautline", "grid", NULL);

    if (!tl_project_recognises(folder) && !copy_example(folder, error))
        return NULL;
    return tl_project_open(folder, error);
}
