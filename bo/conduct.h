/* What a worker's own answers show, without any model of what the crowd likes. */
#ifndef BO_CONDUCT_H
#define BO_CONDUCT_H

#include "answers.h"

/* The first four are log likelihoods, relative to those of answering at random. */
struct bo_conduct {
    double idle;     /* of leaving the handle alone, or always giving one position or rating */
    double own_way;  /* of answering in earnest by an unknown taste */
    double repeats;  /* of the answers to repeated tasks, if in earnest */
    double pace;     /* of the answer times, if in earnest */
    unsigned doubts; /* BO_DOUBT_PROVEN here is still subject to trust */
};

/* Returns one for each worker, from malloc, or NULL. */
struct bo_conduct *bo_conduct_alloc(const struct bo_answers *answers);

#endif
