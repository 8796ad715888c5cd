/* The fields of a run configuration. */
#pragma once

#include "tl-project.h"

#include <adwaita.h>

#define TL_TYPE_LAUNCH_FORM (tl_launch_form_get_type())
G_DECLARE_FINAL_TYPE(TlLaunchForm, tl_launch_form, TL, LAUNCH_FORM, GtkBox)

/* Call it once. With a project, the form offers the programs that its last build made. */
void tl_launch_form_set_project(TlLaunchForm *self, TlProject *project);

/* Neither concerns the name. */
void tl_launch_form_fill(TlLaunchForm *self, const TlLaunch *launch);
gboolean tl_launch_form_read(TlLaunchForm *self, TlLaunch *launch, GError **error);
