#pragma once

#include "tl-trace-import.h"

extern const TlTraceFormat tl_paje_format;
