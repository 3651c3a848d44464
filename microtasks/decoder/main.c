/* decoder model | image | frame, or decoder FORMAT LOOK TITLE, on the descriptors of microtasks/decoder.h. */
#include <stdio.h>
#include <unistd.h>

#include "microtasks/decoder/parts.h"

enum {
    PREVIEW_PIXELS = 1600,
    THUMB_PIXELS = 480
};

static const struct format {
    const char *name;
    const char *options; /* for vips_image_write_to_target */
    bool is_plain;       /* 8 bits, and no alpha */
} formats[] = {
    {"jpeg", ".jpg[Q=95,subsample_mode=off,profile=srgb]", true},
    {"png", ".png[compression=3,filter=sub,profile=srgb]", false},
    {"tiff", ".tif[profile=srgb]", false},
};

static bool save(VipsImage *image, const char *options, int output, GError **error)
{
    g_autoptr(VipsTarget) target = vips_target_new_to_descriptor(output);
    return (target && vips_image_write_to_target(image, options, target, NULL) == 0) || photo_failed(error);
}

static bool write_previews(GError **error)
{
    g_autoptr(VipsImage) photo = photo_open(DECODER_INPUT, PREVIEW_PIXELS, error);
    if (!photo)
        return false;
    g_autoptr(VipsImage) image = vips_image_copy_memory(photo);
    if (!image || !STEP(&image, vips_colourspace, VIPS_INTERPRETATION_sRGB))
        return photo_failed(error);
    return save(image, ".webp[Q=90,smart_subsample,effort=2,strip]", DECODER_OUTPUT, error) &&
           (STEP(&image, vips_thumbnail_image, THUMB_PIXELS, "size", VIPS_SIZE_DOWN) ||
            photo_failed(error)) &&
           save(image, ".webp[Q=85,effort=2,strip]", DECODER_THUMB, error);
}

static bool write_frame(GError **error)
{
    if (frame_is_drawing(DECODER_INPUT))
        return frame_copy_drawing(DECODER_INPUT, DECODER_OUTPUT, error);
    g_autoptr(VipsImage) image = NULL;
    if (!frame_open_animation(DECODER_INPUT, PREVIEW_PIXELS, &image, error))
        return false;
    if (!image)
        image = photo_open(DECODER_INPUT, PREVIEW_PIXELS, error);
    return image && (STEP(&image, vips_colourspace, VIPS_INTERPRETATION_sRGB) || photo_failed(error)) &&
           save(image, ".webp[Q=90,effort=1,strip]", DECODER_OUTPUT, error);
}

static bool make_plain(VipsImage **image)
{
    VipsArrayDouble *white = vips_array_double_newv(1, 255.0);
    bool made = STEP(image, vips_colourspace, VIPS_INTERPRETATION_sRGB) &&
                (!vips_image_hasalpha(*image) || STEP(image, vips_flatten, "background", white));
    vips_area_unref(VIPS_AREA(white));
    return made;
}

static bool write_export(const struct format *format, const char *look, GError **error)
{
    g_autoptr(VipsImage) photo = photo_open(DECODER_INPUT, 0, error);
    if (!photo)
        return false;
    g_autoptr(VipsImage) image = look_apply(photo, look);
    if (!image || (format->is_plain && !make_plain(&image)))
        return photo_failed(error);
    return save(image, format->options, DECODER_OUTPUT, error);
}

static bool run(int count, char **arguments, GError **error)
{
    const char *task = count > 1 ? arguments[1] : "";
    if (g_str_equal(task, "model"))
        return sandbox_enter(error) && gltf_check(DECODER_INPUT, error);
    if (g_str_equal(task, "cube") && count == 4)
        return look_write_cube(arguments[2], arguments[3], DECODER_OUTPUT, error);

    /* There is no disk to spill to, and nothing is read twice. */
    g_setenv("VIPS_DISC_THRESHOLD", "100g", true);
    if (VIPS_INIT(arguments[0]) != 0)
        return FAIL(error, ERROR_INTERNAL, "could not start libvips: %s", vips_error_buffer());
    vips_cache_set_max(0);
    vips_concurrency_set(MIN(g_get_num_processors(), 4));
    if (!sandbox_enter(error))
        return false;
    if (g_str_equal(task, "image"))
        return write_previews(error);
    if (g_str_equal(task, "frame"))
        return write_frame(error);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_str_equal(task, formats[i].name) && count == 4)
            return write_export(&formats[i], arguments[2], error);
    return FAIL(error, ERROR_INTERNAL, "unknown task \"%s\"", task);
}

int main(int count, char **arguments)
{
    GError *error = NULL;
    if (run(count, arguments, &error))
        _exit(EXIT_SUCCESS); /* exit handlers would run into the sandbox */
    dprintf(DECODER_REASON, "%s", error->message);
    _exit(error->code == ERROR_INVALID ? DECODER_REFUSED : EXIT_FAILURE);
}
