/* The thread pool of a build with no threads. */
#include "base/error.h"
#include "base/pool.h"

int usea_usable_cores(void) {
    return 1;
}

usea_status usea_pool_create(usea_context *context, int threads, usea_pool **pool, usea_error *err) {
    (void)context, (void)pool;
    return usea_fail(err, USEA_ERR_SYSTEM, "cannot start %d threads: this build has none", threads);
}

void usea_pool_destroy(usea_context *context, usea_pool *pool) {
    (void)context, (void)pool;
}

void usea_pool_run(usea_pool *pool, usea_task *task, void *arg) {
    (void)pool;
    task(arg, 0);
}
