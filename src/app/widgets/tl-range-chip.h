/* Shows the range of time that its tool is limited to, and leads back to all time. */
#pragma once

#include "tl-tool.h"

#define TL_TYPE_RANGE_CHIP (tl_range_chip_get_type())
G_DECLARE_FINAL_TYPE(TlRangeChip, tl_range_chip, TL, RANGE_CHIP, GtkButton)

/* It hides without a range. */
void tl_range_chip_show(TlRangeChip *self, const TlSelection *selection);
