/* Files in a folder of each test's own. GLib 2.74's isolated folders leak, which fails under ASan.
 */
#pragma once

#include <glib.h>

/* In place of g_test_run(). The user's own folders are scratch ones too. */
int scratch_run_tests(void);

const char *scratch_get_folder(void);

/* Makes the folder that the path is in. */
char *scratch_dup_path(const char *relative);
void scratch_write(const char *relative, const char *text);
char *scratch_read(const char *relative);
