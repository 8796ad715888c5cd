/* Finds Tautline's own files from the running program's location, installed or not. */
#pragma once

typedef enum {
    TL_INSTALL_COMPILER_WRAPPER, /* tautline-cc */
    TL_INSTALL_RUNTIME,          /* libtautline-rt.so */
    TL_INSTALL_PARSER,           /* tautline-parser */
    TL_INSTALL_EXAMPLE,          /* the folder of the example project */
    TL_INSTALL_TEMPLATES,        /* the folder of what New Project starts from */
    TL_INSTALL_CMAKE_SCRIPT,     /* what the measured build adds to a CMake project */
    TL_INSTALL_HOST_SCRIPT,      /* starts a session on another host */
    TL_INSTALL_HOST_KIT,         /* the sources that are built there */
    TL_INSTALL_ASKPASS,          /* tautline-askpass */
} TlInstallFile;

/* An absolute path. */
char *tl_install_dup_path(TlInstallFile file);
