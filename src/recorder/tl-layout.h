/* Offsets and constants that the hooks in assembly share with the recorder; tl-calls.c checks
 * them. The hooks are linked into users' programs, so any change here needs a new number in
 * TL_CALLS_SYMBOL. Older programs then find no such symbol, and leave every call to the recorder.
 */
#pragma once

/* A variable that holds the offset of each thread's TlCalls from its thread pointer, or 0. */
#define TL_CALLS_SYMBOL tautline_rt_calls_1

#define TL_CALLS_TOP 0
#define TL_CALLS_LIMIT 8
#define TL_CALLS_BUCKETS 16
#define TL_CALLS_BUCKET_MASK 24
#define TL_CALLS_JUMP_SITE 56
#define TL_CALLS_JUMP_TARGET 64

#define TL_FRAME_NODE 0
#define TL_FRAME_SLOT 8
#define TL_FRAME_ACCOUNT 16
#define TL_FRAME_RETURN_ADDRESS 24
#define TL_FRAME_ANCHOR 32
#define TL_FRAME_SIZE 40

#define TL_NODE_CALLS 8
#define TL_NODE_TICKS 16
#define TL_NODE_IS_TIMED 24
#define TL_NODE_NEXT 56
#define TL_NODE_KEY_ANCHOR 64
#define TL_NODE_KEY_SITE 72
#define TL_NODE_KEY_FUNCTION 80
#define TL_NODE_GAP 88
#define TL_NODE_ANCHOR 96

#define TL_HASH_FACTOR 0x61c88647
#define TL_HASH_SHIFT 24

/* gcc's hook reports an address this close to the function's start. */
#define TL_ENTRY_SPAN 16

/* A timed function is judged whenever its calls reach a multiple of this mask plus one. */
#define TL_JUDGING_MASK 1023
