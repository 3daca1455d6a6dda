#include "scene/builtin/sculpt.h"

#include "base/error.h"
#include "base/image.h"
#include "scene/facets.h"

#include <string.h>

usea_sculpt usea_sculpt_start(usea_context *context, int variant, uint64_t seed) {
    return (usea_sculpt){.context = context,
                         .variant = variant,
                         .seed = seed,
                         .pose = usea_pose_of((dvec3){0}, (dvec3){1, 0, 0}, 1)};
}

double usea_draw(usea_sculpt *s, double low, double high) {
    return usea_mix(low, high, usea_random(s->seed, s->draws++));
}

dvec3 usea_draw_ball(usea_sculpt *s) {
    const double z = usea_draw(s, -1, 1), turns = usea_draw(s, 0, 1);
    return dscale(usea_around(turns, sqrt(1 - z * z), z), cbrt(usea_draw(s, 0.001, 1)));
}

usea_pose usea_pose_of(dvec3 origin, dvec3 heading, double scale) {
    const dvec3 x = dunit(heading), y = dunit(dcross((dvec3){0, 0, 1}, x));
    return (usea_pose){origin, dscale(x, scale), dscale(y, scale), dscale(dcross(x, y), scale)};
}

/* Returns the first of `added` new items. */
static void *extend(usea_sculpt *s, usea_buffer *buffer, int count, int added, size_t size) {
    const size_t needed = (size_t)(count + added) * size;
    if (!s->failed && needed > buffer->capacity) {
        usea_buffer larger = {0};
        s->failed = !usea_reserve(s->context, &larger, 2 * needed);
        if (!s->failed && count) memcpy(larger.data, buffer->data, count * size);
        usea_buffer_free(s->context, buffer);
        *buffer = larger;
    }
    return s->failed ? NULL : (char *)buffer->data + count * size;
}

static void store(float to[3], dvec3 v) {
    to[0] = (float)v.x;
    to[1] = (float)v.y;
    to[2] = (float)v.z;
}

/* The new vertices of one sheet. A sleeve's last column repeats its first, with other texture coordinates. */
typedef struct grid {
    int columns, rows;
    bool closed;
    float (*positions)[3], (*normals)[3], (*colours)[3], (*uvs)[2];
} grid;

static dvec3 point_at(const grid *g, int column, int row) {
    column = g->closed ? (column + g->columns) % g->columns : usea_iclamp(column, 0, g->columns);
    return dvec3_of_floats(g->positions[usea_iclamp(row, 0, g->rows) * (g->columns + 1) + column]);
}

static void place_vertices(const usea_sculpt *s, const grid *g, usea_surface_fn *surface, const void *arg) {
    for (int row = 0, i = 0; row <= g->rows; row++)
        for (int column = 0; column <= g->columns; column++, i++) {
            const double u = g->closed && column == g->columns ? 0 : (double)column / g->columns;
            const usea_vertex vertex = surface(arg, u, (double)row / g->rows);
            const dvec3 p = vertex.at;
            store(g->positions[i],
                  dalong(dalong(dalong(s->pose.origin, s->pose.x, p.x), s->pose.y, p.y), s->pose.z, p.z));
            store(g->colours[i], vertex.colour);
            g->uvs[i][0] = (float)(0.5 + p.x);
            g->uvs[i][1] = (float)(0.5 - p.z);
        }
}

/* Stretches the texture by the lengths of the sheet's two middle lines. */
static void tile_vertices(const grid *g, double tile) {
    double width = 0, length = 0;
    for (int i = 0; i < g->columns; i++)
        width += dlength(dsub(point_at(g, i + 1, g->rows / 2), point_at(g, i, g->rows / 2))) / tile;
    for (int i = 0; i < g->rows; i++)
        length += dlength(dsub(point_at(g, g->columns / 2, i + 1), point_at(g, g->columns / 2, i))) / tile;
    if (g->closed && width > 0.7) width = round(width);
    for (int row = 0, i = 0; row <= g->rows; row++)
        for (int column = 0; column <= g->columns; column++, i++) {
            g->uvs[i][0] = (float)(width * column / g->columns);
            g->uvs[i][1] = (float)(length * row / g->rows);
        }
}

/* The diagonals serve where a row shrinks to a point. */
static void find_normals(const grid *g) {
    for (int row = 0, i = 0; row <= g->rows; row++)
        for (int column = 0; column <= g->columns; column++, i++) {
            const dvec3 rising = dsub(point_at(g, column + 1, row + 1), point_at(g, column - 1, row - 1));
            const dvec3 falling = dsub(point_at(g, column - 1, row + 1), point_at(g, column + 1, row - 1));
            const dvec3 normal = dcross(rising, falling);
            store(g->normals[i], dscale(normal, 1 / (dlength(normal) + 1e-30)));
        }
}

static void add_grid(usea_sculpt *s, usea_surface_fn *surface, const void *arg, grid g) {
    const int stride = g.columns + 1, vertices = stride * (g.rows + 1), cells = g.columns * g.rows;
    g.positions = extend(s, &s->positions, s->vertex_count, vertices, sizeof *g.positions);
    g.normals = extend(s, &s->normals, s->vertex_count, vertices, sizeof *g.normals);
    g.colours = extend(s, &s->colours, s->vertex_count, vertices, sizeof *g.colours);
    g.uvs = extend(s, &s->uvs, s->vertex_count, vertices, sizeof *g.uvs);
    uint32_t *corners = extend(s, &s->triangles, s->triangle_count, 2 * cells, sizeof(uint32_t[3]));
    if (!g.positions || !g.normals || !g.colours || !g.uvs || !corners) return;
    place_vertices(s, &g, surface, arg);
    find_normals(&g);
    if (s->tile > 0) tile_vertices(&g, s->tile);
    for (int cell = 0; cell < cells; cell++, corners += 6) {
        const uint32_t a = (uint32_t)(s->vertex_count + cell + cell / g.columns), b = a + (uint32_t)stride;
        memcpy(corners, (uint32_t[6]){a, a + 1, b + 1, a, b + 1, b}, sizeof(uint32_t[6]));
    }
    s->vertex_count += vertices;
    s->triangle_count += 2 * cells;
}

void usea_sculpt_sheet(usea_sculpt *s, usea_surface_fn *surface, const void *arg, int columns, int rows) {
    add_grid(s, surface, arg, (grid){.columns = columns, .rows = rows});
}

void usea_sculpt_sleeve(usea_sculpt *s, usea_surface_fn *surface, const void *arg, int columns, int rows) {
    add_grid(s, surface, arg, (grid){.columns = columns, .rows = rows, .closed = true});
}

typedef struct painting {
    usea_paint_fn *paint;
    const void *arg;
    const usea_image *texture;
} painting;

static void paint_row(void *arg, int y, int worker) {
    (void)worker;
    const painting *p = arg;
    const int side = p->texture->width;
    float(*texels)[3] = usea_row(p->texture, y);
    for (int x = 0; x < side; x++) store(texels[x], p->paint(p->arg, (x + 0.5) / side, (y + 0.5) / side));
}

void usea_sculpt_paint(usea_sculpt *s, usea_paint_fn *paint, const void *arg, int side, double tile) {
    s->tile = tile;
    s->failed |= usea_image_alloc(s->context, side, side, 3, USEA_F32, &s->texture, NULL) != USEA_OK;
    if (!s->failed) usea_parallel(s->context, paint_row, &(painting){paint, arg, &s->texture}, side);
}

usea_status usea_sculpt_finish(usea_sculpt *s, usea_model **model, usea_error *err) {
    usea_mesh mesh;
    usea_mesh_defaults(&mesh);
    mesh.vertex_count = s->vertex_count;
    mesh.triangle_count = s->triangle_count;
    mesh.positions = s->positions.data;
    mesh.normals = s->normals.data;
    mesh.colours = s->colours.data;
    mesh.triangles = s->triangles.data;
    mesh.uvs = s->uvs.data;
    mesh.texture = s->texture.pixels ? &s->texture : NULL;
    const usea_status status =
        s->failed ? usea_out_of_memory(err) : usea_model_create(s->context, &mesh, 1, USEA_UP_Z, model, err);
    usea_buffer *buffers[] = {&s->positions, &s->normals, &s->colours, &s->uvs, &s->triangles};
    for (int i = 0; i < USEA_COUNT(buffers); i++) usea_buffer_free(s->context, buffers[i]);
    usea_free(s->context, s->texture.pixels);
    return status;
}
