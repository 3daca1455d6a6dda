/* The floor under any ray-cast frame: one ray a pixel in Embree's widest packets, and no shading.
 *
 *     embree_rays JOB THREADS
 *
 * JOB is floats: a `job_header`, a `view` for each frame, and nine for each triangle. It prints the seconds
 * that a frame takes, and the share of rays that hit. */
#include "base/context.h"
#include "base/numbers.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#if USEA_EMBREE == 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

enum { SIDE = 4, PACKET = SIDE * SIDE, REPEATS = 5 };

typedef struct job_header {
    float width, height, frames, triangles;
} job_header;

/* The ray of pixel (x, y) runs along corner + x * right + y * down. */
typedef struct view {
    float eye[3], corner[3], right[3], down[3];
} view;

typedef struct frame {
    RTCScene scene;
    view view;
    int width;
    int *hits; /* For each row of packets. */
} frame;

static void intersect(RTCScene scene, struct RTCRayHit16 *packet) {
    alignas(64) int valid[PACKET];
    for (int i = 0; i < PACKET; i++) valid[i] = -1;
#if USEA_EMBREE == 4
    struct RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
    rtcIntersect16(valid, scene, packet, &arguments);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    rtcIntersect16(valid, scene, &context, packet);
#endif
}

static void cast_row(void *arg, int row, int worker) {
    (void)worker;
    const frame *f = arg;
    const view v = f->view;
    struct RTCRayHit16 packet = {0};
    struct RTCRay16 *ray = &packet.ray;
    int hits = 0;
    for (int left = 0; left < f->width; left += SIDE) {
        for (int i = 0; i < PACKET; i++) {
            const int x = left + i % SIDE, y = row * SIDE + i / SIDE;
            ray->org_x[i] = v.eye[0], ray->org_y[i] = v.eye[1], ray->org_z[i] = v.eye[2];
            ray->dir_x[i] = v.corner[0] + (float)x * v.right[0] + (float)y * v.down[0];
            ray->dir_y[i] = v.corner[1] + (float)x * v.right[1] + (float)y * v.down[1];
            ray->dir_z[i] = v.corner[2] + (float)x * v.right[2] + (float)y * v.down[2];
            ray->tfar[i] = INFINITY;
            ray->mask[i] = UINT32_MAX;
            packet.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
        }
        intersect(f->scene, &packet);
        for (int i = 0; i < PACKET; i++) hits += packet.hit.geomID[i] != RTC_INVALID_GEOMETRY_ID;
    }
    f->hits[row] = hits;
}

static void require(bool condition, const char *failure) {
    if (condition) return;
    fprintf(stderr, "embree_rays: %s\n", failure);
    exit(EXIT_FAILURE);
}

static RTCScene read_scene(RTCDevice device, FILE *file, size_t triangles) {
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    float *corners = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                             sizeof(float[3]), 3 * triangles);
    unsigned *indices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                sizeof(unsigned[3]), triangles);
    require(corners && indices && fread(corners, sizeof(float[9]), triangles, file) == triangles,
            "no triangles");
    for (unsigned i = 0; i < 3 * triangles; i++) indices[i] = i;
    rtcCommitGeometry(mesh);
    RTCScene scene = rtcNewScene(device);
    rtcAttachGeometry(scene, mesh);
    rtcReleaseGeometry(mesh);
    rtcCommitScene(scene);
    return scene;
}

static double seconds_a_frame(usea_context *context, frame *f, const view *views, int frames, int rows) {
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (int i = 0; i < frames; i++) {
        f->view = views[i];
        usea_parallel(context, cast_row, f, rows);
    }
    clock_gettime(CLOCK_MONOTONIC, &end);
    return ((double)(end.tv_sec - start.tv_sec) + 1e-9 * (double)(end.tv_nsec - start.tv_nsec)) / frames;
}

int main(int argc, char **argv) {
    require(argc == 3, "usage: embree_rays JOB THREADS");
    usea_context_desc desc;
    usea_context_defaults(&desc);
    desc.threads = (int)strtol(argv[2], NULL, 10);
    usea_context *context = NULL;
    require(usea_context_create(&desc, &context, NULL) == USEA_OK, "no threads");

    FILE *file = fopen(argv[1], "rb");
    job_header job;
    require(file && fread(&job, sizeof job, 1, file) == 1, "no job");
    const int frames = (int)job.frames, rows = usea_ceil_div((int)job.height, SIDE);
    view *views = usea_alloc(context, frames, sizeof *views);
    frame f = {.width = (int)job.width, .hits = usea_alloc(context, rows, sizeof *f.hits)};
    require(views && f.hits && fread(views, sizeof *views, frames, file) == (size_t)frames, "no views");
    RTCDevice device = rtcNewDevice("threads=1");
    require(device, "no Embree device");
    f.scene = read_scene(device, file, (size_t)job.triangles);
    fclose(file);

    double least = INFINITY, hits = 0;
    for (int i = 0; i < REPEATS; i++) least = fmin(least, seconds_a_frame(context, &f, views, frames, rows));
    for (int row = 0; row < rows; row++) hits += f.hits[row];
    printf("%g %g\n", least, hits / (job.width * job.height));

    rtcReleaseScene(f.scene);
    rtcReleaseDevice(device);
    usea_free(context, f.hits);
    usea_free(context, views);
    usea_context_destroy(context);
    return EXIT_SUCCESS;
}
