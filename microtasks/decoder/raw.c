/* Camera RAW files. Many are TIFFs whose first image is a thumbnail, which would pass for the photo. */
#include <unistd.h>

#include <tiffio.h>

#include "microtasks/decoder/parts.h"

static const struct {
    size_t at;
    const char *magic;
} signatures[] = {
    {8, "CR\2"},     /* Canon CR2 */
    {4, "ftypcrx "}, /* Canon CR3 */
    {6, "HEAPCCDR"}, /* Canon CRW */
    {0, "FUJIFILMCCD-RAW"},
    {0, "IIRO"}, /* Olympus */
    {0, "IIRS"},
    {0, "MMOR"},
    {0, "IIU"},  /* Panasonic */
    {0, "FOVb"}, /* Sigma */
};

enum {
    PHOTOMETRIC_LINEAR_RAW = 34892,
    COMPRESSION_PENTAX = 65535
};

static bool is_raw_tiff(TIFF *tiff)
{
    uint32_t kind = 0;
    uint16_t photometric = 0, compression = 0;
    uint8_t *version;
    TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &kind);
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &photometric);
    TIFFGetField(tiff, TIFFTAG_COMPRESSION, &compression);
    return TIFFGetField(tiff, TIFFTAG_DNGVERSION, &version) || kind & FILETYPE_REDUCEDIMAGE ||
           photometric == PHOTOMETRIC_CFA || photometric == PHOTOMETRIC_LINEAR_RAW ||
           compression == COMPRESSION_PENTAX;
}

bool raw_detect(int input)
{
    char head[32] = {0};
    if (pread(input, head, sizeof head, 0) < 0)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++)
        if (memcmp(head + signatures[i].at, signatures[i].magic, strlen(signatures[i].magic)) == 0)
            return true;
    TIFF *tiff = TIFFFdOpen(input, "upload", "rm");
    bool raw = tiff && is_raw_tiff(tiff);
    if (tiff)
        TIFFCleanup(tiff);
    lseek(input, 0, SEEK_SET);
    vips_error_clear(); /* libtiff reports through libvips */
    return raw;
}
