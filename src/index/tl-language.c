#include "tl-language.h"

TlWrittenIn tl_language_of(const char *path) {
    static const char *const suffixes[] = {
        [TL_WRITTEN_IN_C] = ".c.",
        [TL_WRITTEN_IN_CXX] = ".cc.cpp.cxx.c++.cp.C.CPP.",
        [TL_WRITTEN_IN_HEADER] = ".h.hh.hpp.hxx.h++.H.",
        [TL_WRITTEN_IN_PIECE] = ".inc.inl.ipp.tcc.tpp.txx.def.",
        [TL_WRITTEN_IN_FORTRAN] = ".f.for.ftn.f77.f90.f95.f03.f08.F.FOR.F77.F90.F95.F03.F08.",
    };
    const char *suffix = strrchr(path, '.');
    char word[sizeof ".cpp."];

    if (suffix == NULL || g_snprintf(word, sizeof word, "%s.", suffix) >= (int)sizeof word)
        return TL_WRITTEN_IN_OTHER;
    for (TlWrittenIn language = TL_WRITTEN_IN_C; language < G_N_ELEMENTS(suffixes); language++)
        if (strstr(suffixes[language], word) != NULL)
            return language;
    return TL_WRITTEN_IN_OTHER;
}

gboolean tl_language_is_source(TlWrittenIn language) {
    return language == TL_WRITTEN_IN_C || language == TL_WRITTEN_IN_CXX;
}
