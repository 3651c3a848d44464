/* A queue in which groups take turns, and in which no group has more than a few items under way at once. */
#ifndef WEB_TURNS_H
#define WEB_TURNS_H

#include <glib.h>

struct turns {
    GHashTable *groups;
    GQueue ready; /* groups with an item that may begin */
};

/* `key` names the group, and `most` is how many of its items may be under way. */
void turns_add(struct turns *turns, unsigned key, unsigned most, void *item);

/* The item whose turn it is, or NULL. Once taken, it is under way until turns_end. */
void *turns_peek(struct turns *turns);
void *turns_take(struct turns *turns);
void turns_end(struct turns *turns, unsigned key);

#endif
