/* Writes a whole diagram with its key, as PNG, SVG, PDF or DOT by the extension of the name. */
#pragma once

#include "tl-diagram.h"

gboolean tl_diagram_check_path(const char *path, GError **error);

/* With a `width` of 0 the picture is as large as the diagram, and with a `height` of 0 as high as
 * its width makes it. It blocks; on failure an older file stays as it was. */
gboolean tl_diagram_export(TlDiagram *diagram, int width, int height, const char *path,
                           GError **error);
