/* The photo operator, applied to an image or written as a colour lookup table. */
#include <math.h>
#include <stdio.h>

#include <jansson.h>

#include "microtasks/decoder/parts.h"

/* What GLSL has built in. */
typedef struct PhotoLook PhotoLook;
#define min(a, b) MIN(a, b)
#define max(a, b) MAX(a, b)
#define clamp(x, low, high) CLAMP(x, low, high)
#define exp2(x) exp2f(x)
#include "static/subjects/photo-operator.glsl"

enum {
    CUBE_SIZE = 33
};

struct grader {
    PhotoLook look;
    float curves[3][UINT16_MAX + 1];
};

static PhotoLook read_look(const char *text)
{
    json_auto_t *json = json_loads(text, JSON_DECODE_INT_AS_REAL, NULL);
#define READ(name) .name = json_number_value(json_object_get(json, #name))
    return (PhotoLook){READ(brightness), READ(contrast),   READ(saturation), READ(red),
                       READ(green),      READ(blue),       READ(exposure),   READ(temperature),
                       READ(tint),       READ(highlights), READ(shadows),    READ(vibrance)};
}

/* For values from 0 to `top`. */
static struct grader *grader_new(const char *look, int top)
{
    struct grader *grader = g_new(struct grader, 1);
    grader->look = read_look(look);
    for (int channel = 0; channel < 3; channel++)
        for (int value = 0; value <= top; value++)
            grader->curves[channel][value] = photo_curve(grader->look, channel, (float)value / top);
    return grader;
}

static inline void grade(const struct grader *grader, int red, int green, int blue, float graded[3])
{
    const float r = grader->curves[0][red], g = grader->curves[1][green], b = grader->curves[2][blue];
    const float luma = photo_luma(r, g, b), chroma = photo_chroma(r, g, b);
    graded[0] = photo_saturate(grader->look, luma, chroma, r);
    graded[1] = photo_saturate(grader->look, luma, chroma, g);
    graded[2] = photo_saturate(grader->look, luma, chroma, b);
}

#define GRADE_ROW(Sample, top)                                                                               \
    do {                                                                                                     \
        const Sample *from = (const void *)VIPS_REGION_ADDR(in, area->left, y);                              \
        for (int x = 0; x < area->width * bands; x += bands) {                                               \
            float graded[3];                                                                                 \
            grade(grader, from[x], from[x + 1], from[x + 2], graded);                                        \
            ((Sample *)to)[x + bands - 1] = from[x + bands - 1]; /* alpha, if there is any */                \
            for (int channel = 0; channel < 3; channel++)                                                    \
                ((Sample *)to)[x + channel] = lrintf(graded[channel] * (top));                               \
        }                                                                                                    \
    } while (0)

static int grade_region(VipsRegion *out, void *in_region, G_GNUC_UNUSED void *photo, void *grader,
                        G_GNUC_UNUSED gboolean *stop)
{
    VipsRegion *in = in_region;
    const VipsRect *area = &out->valid;
    const int bands = out->im->Bands;
    if (vips_region_prepare(in, area) != 0)
        return -1;
    for (int y = area->top; y < VIPS_RECT_BOTTOM(area); y++) {
        void *to = VIPS_REGION_ADDR(out, area->left, y);
        if (out->im->BandFmt == VIPS_FORMAT_UCHAR)
            GRADE_ROW(uint8_t, UINT8_MAX);
        else
            GRADE_ROW(uint16_t, UINT16_MAX);
    }
    return 0;
}

VipsImage *look_apply(VipsImage *photo, const char *look)
{
    g_autoptr(VipsImage) out = vips_image_new();
    struct grader *grader = grader_new(look, photo->BandFmt == VIPS_FORMAT_UCHAR ? UINT8_MAX : UINT16_MAX);
    g_object_set_data_full(G_OBJECT(out), "grader", grader, g_free);
    g_object_set_data_full(G_OBJECT(out), "photo", g_object_ref(photo), g_object_unref);
    if (vips_image_pipelinev(out, VIPS_DEMAND_STYLE_THINSTRIP, photo, NULL) != 0 ||
        vips_image_generate(out, vips_start_one, grade_region, vips_stop_one, photo, grader) != 0)
        return NULL;
    return g_steal_pointer(&out);
}

bool look_write_cube(const char *look, const char *title, int output, GError **error)
{
    FILE *cube = fdopen(output, "w");
    if (!cube)
        return FAIL_ERRNO(error, "open", "the output");
    struct grader *grader = grader_new(look, CUBE_SIZE - 1);
    fprintf(cube, "TITLE \"%s\"\nLUT_3D_SIZE %d\n", title, CUBE_SIZE);
    /* Red changes fastest. */
    for (int i = 0; i < CUBE_SIZE * CUBE_SIZE * CUBE_SIZE; i++) {
        float graded[3];
        grade(grader, i % CUBE_SIZE, i / CUBE_SIZE % CUBE_SIZE, i / (CUBE_SIZE * CUBE_SIZE), graded);
        fprintf(cube, "%.6f %.6f %.6f\n", graded[0], graded[1], graded[2]);
    }
    g_free(grader);
    bool failed = ferror(cube);
    return (fclose(cube) == 0 && !failed) || FAIL_ERRNO(error, "write", "the lookup table");
}
