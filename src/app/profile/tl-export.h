/* Exports a view of the Profile tool. Each function asks for a file, and writes it off the main
 * thread. */
#pragma once

#include "tl-profile-view.h"

gboolean tl_export_has_table(TlProfileView *view);
gboolean tl_export_has_picture(TlProfileView *view, gboolean of_function);

void tl_export_table(TlProfileView *view);

/* `extension` is only suggested: the name that the user gives decides the format. */
void tl_export_picture(TlProfileView *view, gboolean of_function, const char *extension);
