/* Any photo that we take, as upright sRGB. The preview and the export both begin here, so they agree. */
#include "common/limits.h"
#include "microtasks/decoder/parts.h"

enum {
    LONGEST_SIDE = 65500
}; /* JPEG's */

/* The only ones that are asked about a file, although libvips has loaders for PDF, SVG and much else. */
static const struct loader {
    const char *name;
    int (*load)(VipsSource *source, VipsImage **image, ...);
} loaders[] = {
    {"jpegload_source", vips_jpegload_source}, {"pngload_source", vips_pngload_source},
    {"tiffload_source", vips_tiffload_source}, {"webpload_source", vips_webpload_source},
    {"heifload_source", vips_heifload_source},
};

bool photo_failed(GError **error)
{
    g_auto(GStrv) lines = g_strsplit(vips_error_buffer(), "\n", 2);
    if (strstr(vips_error_buffer(), "write error") || strstr(vips_error_buffer(), g_strerror(ENOSPC)))
        return FAIL(error, ERROR_INTERNAL, "could not write the image: %s", lines[0]);
    return FAIL(error, ERROR_INVALID, "The image is damaged or incomplete (%.200s).",
                lines[0] ? lines[0] : "no detail");
}

static const struct loader *find_loader(VipsSource *source, int input, GError **error)
{
    if (raw_detect(input)) {
        error_set(
            error, ERROR_INVALID,
            "This is a camera RAW file. Develop it in your RAW editor, export a JPEG or a 16-bit TIFF, and "
            "upload that. The look that the crowd finds can go back to the editor as a .cube LUT.");
        return NULL;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(loaders); i++)
        if (vips_foreign_is_a_source(loaders[i].name, source))
            return &loaders[i];
    error_set(error, ERROR_INVALID,
              "The file is not an image that crowdtune reads (JPEG, PNG, TIFF, WebP, AVIF, HEIC), or a glTF "
              "model.");
    return NULL;
}

static bool load(VipsImage **image, int input, int longest, GError **error)
{
    g_autoptr(VipsSource) source = vips_source_new_from_descriptor(input);
    const struct loader *loader = find_loader(source, input, error);
    if (!loader)
        return false;
    if (loader->load(source, image, "access", VIPS_ACCESS_SEQUENTIAL, "fail_on", VIPS_FAIL_ON_ERROR, NULL) !=
        0)
        return photo_failed(error);
    int width = (*image)->Xsize, height = (*image)->Ysize, side = MAX(width, height);
    if ((double)width * height > LIMIT_MEGAPIXELS * 1e6 || side > LONGEST_SIDE)
        return FAIL(error, ERROR_INVALID,
                    "The image is %d by %d pixels. The limit is %d megapixels, and %d pixels on a side.",
                    width, height, LIMIT_MEGAPIXELS, LONGEST_SIDE);

    /* libjpeg shrinks by up to 8 almost for free, though coarsely: leave a third more than is needed. */
    int shrink = 1;
    while (loader->load == vips_jpegload_source && longest > 0 && shrink < 8 &&
           MIN(width, height) >= 2 * shrink && side / (2 * shrink) >= longest * 4 / 3)
        shrink *= 2;
    if (shrink == 1)
        return true;
    g_clear_object(image);
    return loader->load(source, image, "access", VIPS_ACCESS_SEQUENTIAL, "fail_on", VIPS_FAIL_ON_ERROR,
                        "shrink", shrink, NULL) == 0 ||
           photo_failed(error);
}

static bool shrink_to(VipsImage **image, int longest)
{
    int width = (*image)->Xsize, height = (*image)->Ysize;
    double scale = (double)longest / MAX(width, height);
    if (longest == 0 || scale >= 1)
        return true;
    VipsBandFormat format = (*image)->BandFmt;
    bool has_alpha = vips_image_hasalpha(*image);
    return (!has_alpha || STEP(image, vips_premultiply)) &&
           STEP(image, vips_resize, MAX(scale, 1.0 / width), "vscale", MAX(scale, 1.0 / height)) &&
           (!has_alpha || (STEP(image, vips_unpremultiply) && STEP(image, vips_cast, format)));
}

static bool to_srgb(VipsImage **image)
{
    /* A float TIFF loads as scRGB, which is linear light. */
    VipsBandFormat format = (*image)->BandFmt;
    bool deep = format != VIPS_FORMAT_UCHAR;
    if (vips_image_get_typeof(*image, VIPS_META_ICC_NAME) && (!deep || format == VIPS_FORMAT_USHORT) &&
        !STEP(image, vips_icc_transform, "srgb", "embedded", true, "depth", deep ? 16 : 8,
              "black_point_compensation", true))
        vips_error_clear(); /* a profile that is broken, or for other channels, is ignored, as browsers do */
    if (!STEP(image, vips_colourspace, deep ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_sRGB))
        return false;
    return ((*image)->Bands <= 4 || STEP(image, vips_extract_band, 0, "n", 4)) &&
           STEP(image, vips_cast, deep ? VIPS_FORMAT_USHORT : VIPS_FORMAT_UCHAR);
}

static bool turn_upright(VipsImage **image)
{
    /* The orientations after the second read the rows out of order. */
    if (vips_image_get_orientation(*image) > 2) {
        g_autoptr(VipsImage) whole = vips_image_copy_memory(*image);
        if (!whole)
            return false;
        g_set_object(image, whole);
    }
    return STEP(image, vips_autorot);
}

static bool strip_metadata(VipsImage **image)
{
    if (!STEP(image, vips_copy))
        return false;
    g_auto(GStrv) names = vips_image_get_fields(*image);
    for (char **name = names; *name; name++)
        if (!g_str_equal(*name, VIPS_META_SEQUENTIAL) && !g_str_equal(*name, VIPS_META_RESOLUTION_UNIT))
            vips_image_remove(*image, *name);
    return true;
}

VipsImage *photo_open(int input, int longest, GError **error)
{
    g_autoptr(VipsImage) image = NULL;
    if (!load(&image, input, longest, error))
        return NULL;
    if (shrink_to(&image, longest) && to_srgb(&image) && turn_upright(&image) && strip_metadata(&image))
        return g_steal_pointer(&image);
    photo_failed(error);
    return NULL;
}
