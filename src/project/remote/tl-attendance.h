/* Stays with a job on a host until its run is here: shows its output, passes it input, and connects
 * again when the connection is lost. */
#pragma once

#include "tl-arrival.h"
#include "tl-job-streams.h"

typedef struct {
    TlPending *job; /* claimed */
    TlProject *project;
    TlSession **session; /* may hold NULL; it is replaced when it fails */
    const TlDialogue *dialogue;
    TlJobStreams *streams;
    GCancellable *stop;  /* ends the job; what it recorded is still fetched */
    GCancellable *leave; /* lets it go on, even if `stop` follows; may be NULL */
} TlAttendance;

/* NULL with no error if it was left. An error leaves the job pending too, and says so. */
TlArrival *tl_attend(const TlAttendance *attendance, GError **error);

/* Tells where the files of the job are, if it wrote any. */
void tl_attendance_tell_of_files(TlJobStreams *streams, const TlArrival *arrival);
