/* What tautline-askpass and Tautline agree on. The question is ssh's hint, a line feed and its
 * prompt. The answer is a line, or nothing to decline. */
#pragma once

#define TL_ASKPASS_SOCKET_VARIABLE "TAUTLINE_ASKPASS_SOCKET"
