/* A saved model is a header, the shape, then the arrays that transfer_arrays lists, in the machine's byte
 * order. */
#include "store.h"

#include <stdlib.h>
#include <string.h>

#include "model.h"
#include "numeric.h"
#include "past.h"

/* Raise it with any change to the layout, the basis or the prior. Another byte order fails to match too. */
static const uint32_t VERSION = 0x626f0019;

struct header {
    uint64_t checksum; /* of everything after it; never 0 */
    uint32_t version, method, rounds, workers;
    uint64_t observed, factored, excluded, adopted;
    uint64_t pasts;
    uint32_t seeking, unheard;
};

/* A shape is saved up to the end of its limits. */
static const size_t BARE_SHAPE = offsetof(struct bo_shape, space.limits);

static size_t shape_size(const struct bo_shape *shape)
{
    return BARE_SHAPE + shape->space.constraints * (shape->space.parameters + 1UL) * sizeof(double);
}

enum direction {
    MEASURE,
    WRITE,
    READ
};

struct stream {
    enum direction direction;
    unsigned char *bytes;
    size_t at;
};

static void transfer(struct stream *stream, void *field, size_t size)
{
    if (stream->direction == WRITE && size)
        memcpy(stream->bytes + stream->at, field, size);
    else if (stream->direction == READ && size)
        memcpy(field, stream->bytes + stream->at, size);
    stream->at += size;
}

/* Returns the size of the whole saved model. */
static size_t transfer_arrays(struct bo_model *model, enum direction direction, void *bytes)
{
    struct bo_posterior *posterior = model->posterior;
    const struct bo_shape *shape = &posterior->basis.shape;
    struct stream stream = {direction, bytes, sizeof(struct header) + shape_size(shape)};
    size_t terms = posterior->basis.terms;
    transfer(&stream, model->best, shape->parameters * sizeof(double));
    transfer(&stream, &model->foresight, sizeof model->foresight);
    transfer(&stream, model->verdicts, model->workers * sizeof *model->verdicts);
    transfer(&stream, posterior->basis.frequencies, shape->parameters * shape->waves * sizeof(float));
    transfer(&stream, &posterior->basis.summits.depth, sizeof(double));
    transfer(&stream, &posterior->basis.summits.softness, sizeof(double));
    transfer(&stream, posterior->basis.summits.each, shape->peaks * sizeof(struct bo_peak));
    transfer(&stream, posterior->scales, bo_scale_count(&posterior->basis) * sizeof(double));
    transfer(&stream, posterior->prior.mean, terms * sizeof(double));
    transfer(&stream, posterior->prior.sd, terms * sizeof(double));
    if (model->past) {
        transfer(&stream, &model->past->agreement, sizeof(double));
        transfer(&stream, model->past->merits, model->past->count * model->past->terms * sizeof(double));
    }
    transfer(&stream, posterior->weights, terms * sizeof(double));
    for (size_t i = 0; i < terms; i++)
        transfer(&stream, posterior->factor + i * terms, (i + 1) * sizeof(float));
    return stream.at;
}

static uint64_t checksum(const unsigned char *bytes, size_t size)
{
    uint64_t hash = bo_hash(bytes + sizeof(uint64_t), size - sizeof(uint64_t));
    return hash ? hash : 1;
}

enum bo_status bo_model_save(const struct bo_model *model, struct bo_bytes *saved)
{
    struct bo_model source = *model;
    size_t size = transfer_arrays(&source, MEASURE, NULL);
    struct header *header = calloc(1, size);
    if (!header)
        return BO_ENOMEM;
    header->version = VERSION;
    header->method = model->method;
    header->rounds = model->rounds;
    header->workers = model->workers;
    header->observed = model->posterior->observed;
    header->factored = model->posterior->factored;
    header->excluded = model->excluded;
    header->adopted = model->adopted;
    header->seeking = model->seeking;
    header->unheard = model->unheard;
    header->pasts = model->past ? model->past->count : 0;
    memcpy(header + 1, &model->posterior->basis.shape, shape_size(&model->posterior->basis.shape));
    transfer_arrays(&source, WRITE, header);
    header->checksum = checksum((unsigned char *)header, size);
    *saved = (struct bo_bytes){header, size};
    return BO_OK;
}

uint64_t bo_saved_checksum(const void *data, size_t size)
{
    struct header header;
    if (size < sizeof header)
        return 0;
    memcpy(&header, data, sizeof header);
    return header.version == VERSION && header.checksum == checksum(data, size) ? header.checksum : 0;
}

static bool read_shape(const unsigned char *bytes, size_t size, struct bo_shape *shape)
{
    if (size < BARE_SHAPE)
        return false;
    memcpy(shape, bytes, BARE_SHAPE);
    if (shape->space.constraints > BO_MAX_CONSTRAINTS || shape->space.parameters > BO_MAX_PARAMETERS ||
        size < shape_size(shape))
        return false;
    memcpy(shape, bytes, shape_size(shape));
    return true;
}

enum bo_status bo_model_load(const void *data, size_t size, struct bo_model **model)
{
    if (!bo_saved_checksum(data, size))
        return BO_EINVAL;
    struct header header;
    memcpy(&header, data, sizeof header);
    struct bo_shape shape;
    if (header.method > BO_CLASSIC || header.workers > BO_MAX_WORKERS || header.pasts > BO_MAX_PAST ||
        !read_shape((const unsigned char *)data + sizeof header, size - sizeof header, &shape))
        return BO_EINVAL;
    struct bo_model *made = calloc(1, sizeof *made);
    if (!made)
        return BO_ENOMEM;
    made->method = header.method;
    made->rounds = header.rounds;
    made->excluded = header.excluded;
    made->adopted = header.adopted;
    made->seeking = header.seeking;
    made->unheard = header.unheard;
    made->workers = header.workers;
    made->verdicts = calloc(header.workers + 1, sizeof *made->verdicts);
    enum bo_status status = made->verdicts ? bo_posterior_alloc(&shape, NULL, &made->posterior) : BO_ENOMEM;
    if (!status && header.pasts && !(made->past = bo_past_alloc(header.pasts, made->posterior->basis.link)))
        status = BO_ENOMEM;
    if (!status && transfer_arrays(made, MEASURE, NULL) != size)
        status = BO_EINVAL;
    if (status) {
        bo_model_free(made);
        return status;
    }
    made->posterior->factored = header.factored;
    made->posterior->observed = header.observed;
    transfer_arrays(made, READ, (void *)data);
    *model = made;
    return BO_OK;
}
