/* Frames from a designer's renderer, beyond still photos: animations and SVG drawings. */
#include <unistd.h>

#include "common/limits.h"
#include "microtasks/decoder/parts.h"

enum {
    LARGEST_DRAWING = 8 << 20,
    SVG_WITHIN_BYTES = 4096
};

bool frame_open_animation(int input, int longest, VipsImage **image, GError **error)
{
    g_autoptr(VipsSource) source = vips_source_new_from_descriptor(input);
    bool is_gif = vips_foreign_is_a_source("gifload_source", source);
    if (!is_gif && !vips_foreign_is_a_source("webpload_source", source))
        return true;
    if ((is_gif ? vips_gifload_source : vips_webpload_source)(source, image, "n", -1, "fail_on",
                                                              VIPS_FAIL_ON_TRUNCATED, NULL) != 0)
        return photo_failed(error);
    if ((double)(*image)->Xsize * (*image)->Ysize > LIMIT_MEGAPIXELS * 1e6)
        return FAIL(error, ERROR_INVALID, "The animation's pictures add up to more than %d megapixels.",
                    LIMIT_MEGAPIXELS);
    return STEP(image, vips_thumbnail_image, longest, "size", VIPS_SIZE_DOWN) || photo_failed(error);
}

bool frame_is_drawing(int input)
{
    char head[SVG_WITHIN_BYTES] = {0};
    return pread(input, head, sizeof head - 1, 0) > 0 && strstr(head, "<svg");
}

static void on_element(G_GNUC_UNUSED GMarkupParseContext *context, G_GNUC_UNUSED const char *name,
                       const char **attributes, const char **values, void *has_namespace,
                       G_GNUC_UNUSED GError **error)
{
    for (size_t i = 0; attributes[i]; i++)
        *(bool *)has_namespace |=
            g_str_equal(attributes[i], "xmlns") && g_str_equal(values[i], "http://www.w3.org/2000/svg");
}

/* A browser shows it as an image, where it can run no script and fetch nothing, but only if it is well
 * formed. */
bool frame_copy_drawing(int input, int output, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(input, false, error);
    if (!file)
        return false;
    const char *text = g_mapped_file_get_contents(file);
    size_t size = g_mapped_file_get_length(file), mark = text[0] == '\xEF' ? 3 : 0;
    if (size > LARGEST_DRAWING)
        return FAIL(error, ERROR_INVALID, "The SVG is larger than %d MiB. Render it to a PNG.",
                    LARGEST_DRAWING >> 20);
    bool has_namespace = false;
    static const GMarkupParser parser = {.start_element = on_element};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &has_namespace, NULL);
    g_autoptr(GError) problem = NULL;
    if (!g_markup_parse_context_parse(context, text + mark, size - mark, &problem) ||
        !g_markup_parse_context_end_parse(context, &problem))
        return FAIL(error, ERROR_INVALID, "The SVG is damaged: %.300s", problem->message);
    if (!has_namespace)
        return FAIL(error, ERROR_INVALID,
                    "The SVG lacks xmlns=\"http://www.w3.org/2000/svg\", so browsers would not show it.");
    return write(output, text, size) == (ssize_t)size || FAIL_ERRNO(error, "write", "the drawing");
}
