/* Linkage names to the names that people wrote. */
#pragma once

/* Demangles C++ and gfortran's module procedures. A compiler's clone gets its function's name;
 * an OpenMP region and a deleting destructor get a suffix in brackets. */
char *tl_demangle(const char *symbol);
