/* The parts of the decoder. An error with ERROR_INVALID is the file's fault, and its message is for the
 * designer. */
#ifndef MICROTASKS_DECODER_PARTS_H
#define MICROTASKS_DECODER_PARTS_H

#include <vips/vips.h>

#include "microtasks/decoder.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(VipsImage, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VipsTarget, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VipsSource, g_object_unref)

/* Limit this process's memory and time, and leave it only the descriptors that it has. */
bool sandbox_enter(GError **error);

/* Check that the input is a glTF 2 model that names no outside file. */
bool gltf_check(int input, GError **error);

/* Whether the input is a camera's RAW file. */
bool raw_detect(int input);

/* The input as upright sRGB of 8 or 16 bits, with alpha if it has any and with no metadata. With `longest`
 * above 0 it is shrunk to that side at most. It can be read once, from top to bottom. Returns NULL on
 * failure. */
VipsImage *photo_open(int input, int longest, GError **error);

/* If the input is a GIF or a WebP, set *image to all its pictures, shrunk as by photo_open. */
bool frame_open_animation(int input, int longest, VipsImage **image, GError **error);

/* Whether the input is SVG; and checking it and passing it on. */
bool frame_is_drawing(int input);
bool frame_copy_drawing(int input, int output, GError **error);

/* Fail with what libvips last reported. */
bool photo_failed(GError **error);

/* Replace *image with the result of a libvips operation, as in STEP(&image, vips_flip,
 * VIPS_DIRECTION_VERTICAL). */
#define STEP(image, operation, ...)                                                                          \
    ({                                                                                                       \
        VipsImage *stepped = NULL;                                                                           \
        bool step_worked = operation(*(image), &stepped, ##__VA_ARGS__, NULL) == 0;                          \
        if (step_worked)                                                                                     \
            g_set_object(image, stepped);                                                                    \
        g_clear_object(&stepped);                                                                            \
        step_worked;                                                                                         \
    })

/* A look is {name: value} as JSON; what it leaves out is neutral. */
VipsImage *look_apply(VipsImage *photo, const char *look);
bool look_write_cube(const char *look, const char *title, int output, GError **error);

#endif
