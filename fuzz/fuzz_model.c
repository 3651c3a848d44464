/* A saved model that loads is saved again at the same size, and can be predicted from. The input is a list of
 * changes to a sound one, each a place in two bytes and a new byte, after which the checksum is mended. */
#include "bo/bo.h"
#include "bo/numeric.h"
#include "fuzz/support.h"

enum {
    PARAMETERS = 3
};

static struct bo_bytes sound_model(void)
{
    static const struct bo_axis axes[PARAMETERS] = {{BO_REAL, 0}, {BO_INTEGER, 5}, {BO_CATEGORY, 3}};
    static const double limits[] = {1, 1, 0, 1.5};
    const struct bo_settings settings = {
        .parameters = PARAMETERS, .axes = axes, .constraints = 1, .limits = limits};
    struct bo_model *model;
    struct bo_bytes saved;
    g_assert(bo_model_alloc(&settings, &model) == BO_OK && bo_model_save(model, &saved) == BO_OK);
    bo_model_free(model);
    return saved;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct bo_bytes sound;
    if (!sound.data)
        sound = sound_model();
    size_t length = sound.size;
    if (size % 3 == 2) /* what is left over says where it is cut short */
        length = MIN(length, sizeof(uint64_t) + (data[size - 2] << 8 | data[size - 1]));
    g_autofree uint8_t *bytes = g_memdup2(sound.data, length);
    for (size_t i = 0; i + 3 <= size; i += 3)
        bytes[(data[i] << 8 | data[i + 1]) % length] = data[i + 2];
    uint64_t checksum = bo_hash(bytes + sizeof checksum, length - sizeof checksum);
    memcpy(bytes, &checksum, sizeof checksum);

    struct bo_model *model;
    if (bo_model_load(bytes, length, &model) != BO_OK)
        return 0;
    double design[BO_MAX_PARAMETERS] = {0}, mean, sd;
    bo_model_predict(model, design, 1, NULL, &mean, &sd);
    struct bo_bytes again;
    g_assert(bo_model_save(model, &again) == BO_OK && again.size == length);
    free(again.data);
    bo_model_free(model);
    return 0;
}
