/* Unity's primitives, with its sizes, facing, UVs and triangulation; and a torus. */
#include "assets/model/mesh.h"
#include "assets/model/primitive_charts.h"
#include "base/map.h"

enum {
    SPHERE_CELLS = 8,
    PLANE_CELLS = 10,
    CYLINDER_SIDES = 20,
    TORUS_RINGS = 48,
    TORUS_SIDES = 24
};

#define TURN (2 * GLM_PIf)

typedef struct vertex {
    vec3s position, normal;
    vec2s uv;
} vertex;

typedef struct builder {
    sl_arena *arena;
    SL_LIST(vertex *) vertices;
    SL_LIST(uint32_t) indices;
    sl_map index_of; /* by a vertex's bytes */
} builder;

static void add_corner(builder *b, vertex v) {
    /* Adding zero turns -0 into 0, so that equal vertices have equal bytes. */
    v = (vertex){glms_vec3_adds(v.position, 0), glms_vec3_adds(v.normal, 0), v.uv};
    uint32_t *index = sl_map_get(&b->index_of, SL_KEY_OF(v));
    if (!index) {
        vertex *kept = sl_copy(b->arena, &v, 1, sizeof v);
        index = SL_NEW(b->arena, uint32_t);
        *index = (uint32_t)b->vertices.count;
        SL_PUSH(b->arena, &b->vertices, kept);
        sl_map_put(b->arena, &b->index_of, SL_KEY_OF(*kept), index);
    }
    SL_PUSH(b->arena, &b->indices, *index);
}

/* A quad's corners, as seen from outside: bottom left, bottom right, top left, top right. Every
 * primitive's diagonals rise to the right. */
static const int quad_triangles[2][3] = {{0, 2, 3}, {0, 3, 1}};

static void add_quad(builder *b, const vertex corners[4]) {
    for (int i = 0; i < 6; i++) {
        add_corner(b, corners[quad_triangles[i / 3][i % 3]]);
    }
}

/* The directions in which u and v grow. */
typedef struct face {
    vec3s right, up;
} face;

static const face cube_faces[] = {
    {{{-1, 0, 0}}, {{0, 1, 0}}},  /* +Z */
    {{{-1, 0, 0}}, {{0, 0, -1}}}, /* +Y */
    {{{-1, 0, 0}}, {{0, -1, 0}}}, /* -Z, upside down */
    {{{-1, 0, 0}}, {{0, 0, 1}}},  /* -Y */
    {{{0, 0, -1}}, {{0, 1, 0}}},  /* -X */
    {{{0, 0, 1}}, {{0, 1, 0}}},   /* +X */
};

static vec3s compute_face_point(face f, float right, float up, float out) {
    vec3s point = glms_vec3_scale(glms_vec3_cross(f.up, f.right), out);
    return glms_vec3_muladds(f.up, up, glms_vec3_muladds(f.right, right, point));
}

static void add_square(builder *b, face f, int cells, float size, float out) {
    for (int cell = 0; cell < cells * cells; cell++) {
        vertex corners[4];
        for (int i = 0; i < 4; i++) {
            int column = cell % cells + i % 2;
            int row = cell / cells + i / 2;
            vec2s uv = {{(float)column / cells, (float)row / cells}};
            corners[i] =
                (vertex){compute_face_point(f, (uv.x - 0.5F) * size, (uv.y - 0.5F) * size, out),
                         compute_face_point(f, 0, 0, 1), uv};
        }
        add_quad(b, corners);
    }
}

static void build_quad(builder *b) {
    add_square(b, (face){{{1, 0, 0}}, {{0, 1, 0}}}, 1, 1, 0);
}

static void build_plane(builder *b) {
    add_square(b, cube_faces[1], PLANE_CELLS, PLANE_CELLS, 0);
}

static void build_cube(builder *b) {
    for (size_t i = 0; i < SL_COUNT(cube_faces); i++) {
        add_square(b, cube_faces[i], 1, 1, 0.5F);
    }
}

/* Unity's sphere is a cube after three rounds of Catmull-Clark subdivision, pushed out to the
 * radius. This is where the grid point that is `along` and `across` cells from a face's center
 * then lies on that face, which spans -1 to 1. */
static float compute_sphere_grid(int along, int across) {
    static const float coordinates[SPHERE_CELLS / 2 + 1][SPHERE_CELLS / 2 + 1] = {
        {0, 0, 0, 0, 0},
        {0.2064F, 0.2064F, 0.2098F, 0.2224F, 0.2538F},
        {0.4265F, 0.4263F, 0.4325F, 0.4540F, 0.5135F},
        {0.6793F, 0.6793F, 0.6845F, 0.7028F, 0.7776F},
        {1, 1, 1, 1, 1},
    };
    return copysignf(coordinates[abs(along)][abs(across)], (float)along);
}

/* The angle about the Y axis from +X, in turns, within half a turn of `reference_azimuth`. */
static float compute_azimuth(vec3s direction, float reference_azimuth) {
    float turns = atan2f(direction.z + 0.0F, direction.x) / TURN;
    return turns + roundf(reference_azimuth - turns);
}

/* `lifts` moves each corner along Y, which stretches the sphere into a capsule. */
static void add_round_quad(builder *b, const vec3s directions[4], const float lifts[4]) {
    bool is_capsule = lifts[0] != 0;
    for (int t = 0; t < 2; t++) {
        const int *triangle = quad_triangles[t];
        vec3s middle =
            glms_vec3_add(glms_vec3_add(directions[triangle[0]], directions[triangle[1]]),
                          directions[triangle[2]]);
        float side =
            compute_azimuth(middle, is_capsule ? 0.5F : 0); /* the seam is at +X, or at -X */
        for (int i = 0; i < 3; i++) {
            vec3s d = directions[triangle[i]];
            float lift = lifts[triangle[i]];
            float turns = d.x == 0 && d.z == 0 ? side : compute_azimuth(d, side);
            vertex v = {{{d.x / 2, d.y / 2 + lift, d.z / 2}}, d};
            v.uv = is_capsule ? (vec2s){{turns, 0.5F + v.position.y * 0.492F}}
                              : (vec2s){{turns + 0.5F, 0.5F + asinf(d.y) / GLM_PIf}};
            if (is_capsule && d.y == 0) {
                /* At the joins the normals lean toward the caps, so the band is shaded too. */
                v.normal = glms_vec3_normalize((vec3s){{d.x, lift / 10, d.z}});
            }
            add_corner(b, v);
        }
    }
}

static void add_round_face(builder *b, face f, float lift) {
    if (f.up.y < 0) {
        f = (face){glms_vec3_negate(f.right), glms_vec3_negate(f.up)};
    }
    for (int cell = 0; cell < SPHERE_CELLS * SPHERE_CELLS; cell++) {
        int column = cell % SPHERE_CELLS - SPHERE_CELLS / 2;
        int row = cell / SPHERE_CELLS - SPHERE_CELLS / 2;
        vec3s d[4];
        for (int i = 0; i < 4; i++) {
            int x = column + i % 2;
            int y = row + i / 2;
            d[i] = glms_vec3_normalize(
                compute_face_point(f, compute_sphere_grid(x, y), compute_sphere_grid(y, x), 1));
        }
        if (lift > 0 && f.up.y > 0 && row == 0) {
            add_round_quad(b, (vec3s[]){d[0], d[1], d[0], d[1]},
                           (float[]){-lift, -lift, lift, lift});
        }
        float y = d[0].y + d[3].y > 0 ? lift : -lift;
        add_round_quad(b, d, (float[]){y, y, y, y});
    }
}

static void build_sphere(builder *b) {
    for (size_t i = 0; i < SL_COUNT(cube_faces); i++) {
        add_round_face(b, cube_faces[i], 0);
    }
}

static void build_capsule(builder *b) {
    for (size_t i = 0; i < SL_COUNT(cube_faces); i++) {
        add_round_face(b, cube_faces[i], 0.5F);
    }
}

static vec3s compute_circle_point(int step, int steps) {
    float angle = TURN * (step % steps) / steps;
    return (vec3s){{cosf(angle), 0, sinf(angle)}};
}

static vertex create_cap_vertex(vec3s out, float y) {
    const float inset = 0.495F;
    return (vertex){{{out.x / 2, y, out.z / 2}},
                    {{0, y, 0}},
                    {{0.5F - y * out.x * inset, 0.5F - out.z * inset}}};
}

static void build_cylinder(builder *b) {
    const int half = CYLINDER_SIDES / 2; /* the texture wraps twice */
    for (int side = 0; side < CYLINDER_SIDES; side++) {
        vertex corners[4];
        for (int i = 0; i < 4; i++) {
            vec3s out = compute_circle_point(side + i % 2, CYLINDER_SIDES);
            vec2s uv = {{(float)(side % half + i % 2) / half, i >= 2}};
            corners[i] = (vertex){{{out.x / 2, uv.y * 2 - 1, out.z / 2}}, out, uv};
        }
        add_quad(b, corners);
        for (int top = 0; top < 2; top++) {
            float y = top ? 1 : -1;
            add_corner(b, create_cap_vertex(GLMS_VEC3_ZERO, y));
            add_corner(b, create_cap_vertex(corners[top].normal, y));
            add_corner(b, create_cap_vertex(corners[!top].normal, y));
        }
    }
}

/* As wide as the sphere, and lying flat. */
static void build_torus(builder *b) {
    const float ring_radius = 0.35F;
    const float tube_radius = 0.15F;
    for (int cell = 0; cell < TORUS_RINGS * TORUS_SIDES; cell++) {
        vertex corners[4];
        for (int i = 0; i < 4; i++) {
            int ring = cell / TORUS_SIDES + i % 2;
            int side = cell % TORUS_SIDES + i / 2;
            vec3s out = compute_circle_point(ring, TORUS_RINGS);
            vec3s tube = compute_circle_point(side, TORUS_SIDES); /* the seam is on the inside */
            vec3s normal = {{-tube.x * out.x, -tube.z, -tube.x * out.z}};
            corners[i] = (vertex){
                glms_vec3_muladds(normal, tube_radius, glms_vec3_scale(out, ring_radius)),
                normal,
                {{(float)ring / TORUS_RINGS, (float)side / TORUS_SIDES}},
            };
        }
        add_quad(b, corners);
    }
}

static const struct {
    const char *name;
    void (*build)(builder *b);
} primitives[SL_PRIMITIVE_COUNT] = {
    [SL_SPHERE] = {"sphere", build_sphere},    [SL_CUBE] = {"cube", build_cube},
    [SL_QUAD] = {"quad", build_quad},          [SL_PLANE] = {"plane", build_plane},
    [SL_CAPSULE] = {"capsule", build_capsule}, [SL_CYLINDER] = {"cylinder", build_cylinder},
    [SL_TORUS] = {"torus", build_torus},
};

const char *sl_primitive_get_name(sl_primitive primitive) {
    return primitives[primitive].name;
}

sl_mesh *sl_primitive_create(sl_arena *arena, sl_primitive primitive) {
    builder b = {.arena = sl_arena_create()};
    primitives[primitive].build(&b);
    sl_mesh *mesh = SL_NEW(arena, sl_mesh);
    *mesh = (sl_mesh){
        .vertex_count = (uint32_t)b.vertices.count,
        .index_count = (uint32_t)b.indices.count,
        .positions = SL_NEW_ARRAY(arena, vec3s, b.vertices.count),
        .normals = SL_NEW_ARRAY(arena, vec3s, b.vertices.count),
        .uvs = {SL_NEW_ARRAY(arena, vec4s, b.vertices.count)},
        .indices = sl_copy(arena, b.indices.items, b.indices.count, sizeof(uint32_t)),
    };
    for (size_t i = 0; i < b.vertices.count; i++) {
        const vertex *v = b.vertices.items[i];
        mesh->positions[i] = v->position;
        mesh->normals[i] = v->normal;
        mesh->uvs[0][i] = (vec4s){{v->uv.x, v->uv.y, 0, 1}};
    }
    sl_arena_destroy(b.arena);
    sl_mesh_finalize(arena, mesh);
    return sl_primitive_add_charts(arena, primitive, mesh);
}
