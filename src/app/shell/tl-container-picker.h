/* A trace's containers, each with a tick that also covers those in it. All are ticked at first. */
#pragma once

#include "tl-run.h"

#include <gtk/gtk.h>

#define TL_TYPE_CONTAINER_PICKER (tl_container_picker_get_type())
G_DECLARE_FINAL_TYPE(TlContainerPicker, tl_container_picker, TL, CONTAINER_PICKER, GtkBox)

/* Call it once. The run has a trace. */
void tl_container_picker_fill(TlContainerPicker *self, TlRun *run);

/* The ids of the ticked containers, without those that lie in another ticked one. */
GArray *tl_container_picker_list(TlContainerPicker *self);
