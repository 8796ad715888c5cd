/* Grows a thread's call tree: the rare, slow part of a call. */
#pragma once

#include "tl-calls.h"

/* Enters a call that has no node yet. `fp` and `pc` are the function's as it calls the hook. */
void tl_nodes_enter_new(uintptr_t function, uintptr_t slot, uintptr_t fp, uintptr_t pc);

/* Once the tree is full, the node under the root that counts `function`; otherwise NULL. */
TlNode *tl_nodes_find_overflow(uintptr_t function);

/* In the child of a fork: rebuilds the path of the open calls in the new file. */
void tl_nodes_restart(void);

/* Makes sure that code loaded at these addresses later gets nodes of its own. */
void tl_nodes_forget(const TlThread *threads, uintptr_t start, uintptr_t end);

void tl_nodes_release(TlThread *thread);
