/* Asks for a file, and writes a matrix to it off the main thread. */
#pragma once

#include "tl-matrix-view.h"

/* `extension` is only suggested: the name that the user gives decides the format. */
void tl_matrix_export(TlMatrixView *view, const char *extension);
