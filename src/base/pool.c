#include "base/pool.h"

#include "base/context.h"
#include "base/error.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { STACK_BYTES = 4 << 20 };

typedef struct worker {
    usea_pool *pool;
    pthread_t thread;
} worker;

struct usea_pool {
    pthread_mutex_t lock;
    pthread_cond_t posted, drained;
    pid_t owner;
    usea_task *task; /* NULL between runs. */
    void *arg;
    unsigned run;
    int wanted, started, busy;
    bool closing;
    worker workers[];
};

int usea_usable_cores(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

static void *serve(void *arg) {
    worker *self = arg;
    usea_pool *pool = self->pool;
    unsigned served = 0;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (!pool->task || pool->run == served) {
            pthread_cond_wait(&pool->posted, &pool->lock);
            continue;
        }
        usea_task *task = pool->task;
        void *task_arg = pool->arg;
        served = pool->run;
        pool->busy++;
        pthread_mutex_unlock(&pool->lock);
        task(task_arg, 1 + (int)(self - pool->workers));
        pthread_mutex_lock(&pool->lock);
        if (--pool->busy == 0) pthread_cond_signal(&pool->drained);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* Returns 0 or an errno. Workers block all signals, which belong to the host's threads. */
static int start_workers(usea_pool *pool) {
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->posted, NULL);
    pthread_cond_init(&pool->drained, NULL);
    pool->owner = getpid();
    pool->started = 0;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int failure = 0;
    while (pool->started < pool->wanted && !failure) {
        worker *next = &pool->workers[pool->started];
        next->pool = pool;
        failure = pthread_create(&next->thread, &attributes, serve, next);
        pool->started += !failure;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return failure;
}

usea_status usea_pool_create(usea_context *context, int threads, usea_pool **pool, usea_error *err) {
    usea_pool *made = usea_alloc(context, 1, sizeof *made + (size_t)threads * sizeof(worker));
    if (!made) return usea_out_of_memory(err);
    made->wanted = threads - 1;
    const int failure = start_workers(made);
    if (failure) {
        usea_pool_destroy(context, made);
        return usea_fail(err, USEA_ERR_SYSTEM, "cannot start %d threads: %s", threads, strerror(failure));
    }
    *pool = made;
    return USEA_OK;
}

void usea_pool_destroy(usea_context *context, usea_pool *pool) {
    if (pool && pool->owner == getpid()) {
        pthread_mutex_lock(&pool->lock);
        pool->closing = true;
        pthread_cond_broadcast(&pool->posted);
        pthread_mutex_unlock(&pool->lock);
        for (int i = 0; i < pool->started; i++) pthread_join(pool->workers[i].thread, NULL);
        pthread_cond_destroy(&pool->posted);
        pthread_cond_destroy(&pool->drained);
        pthread_mutex_destroy(&pool->lock);
    }
    usea_free(context, pool);
}

void usea_pool_run(usea_pool *pool, usea_task *task, void *arg) {
    /* Threads do not survive a fork. If some cannot be started again, the others do their share. */
    if (pool->owner != getpid()) start_workers(pool);
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->arg = arg;
    pool->run++;
    pthread_cond_broadcast(&pool->posted);
    pthread_mutex_unlock(&pool->lock);
    task(arg, 0);
    pthread_mutex_lock(&pool->lock);
    pool->task = NULL;
    while (pool->busy) pthread_cond_wait(&pool->drained, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
