/* The default thread pool. Idle threads sleep, and a forked child starts its own. */
#ifndef USEA_BASE_POOL_H
#define USEA_BASE_POOL_H

#include <undersea/base.h>

typedef struct usea_pool usea_pool;

int usea_usable_cores(void);
/* `threads` counts the caller's. */
usea_status usea_pool_create(usea_context *context, int threads, usea_pool **pool, usea_error *err);
void usea_pool_destroy(usea_context *context, usea_pool *pool);
/* Calls task(arg, 0) here, and task(arg, i) on each other thread i that wakes before that call returns. */
void usea_pool_run(usea_pool *pool, usea_task *task, void *arg);

#endif
