/* A queue in which groups take turns, so that a group with many items delays only itself. */
#ifndef WEB_TURNS_H
#define WEB_TURNS_H

#include <stdbool.h>

#include <glib.h>

struct turns {
    GHashTable *groups;
    GQueue ready;  /* groups whose next turn may begin */
    size_t length; /* items that wait */
};

struct turn_rules {
    unsigned at_once; /* turns of the group that may be under way */
    unsigned items;   /* the most in one turn */
};

/* `key` names the group. */
void turns_add(struct turns *turns, unsigned key, struct turn_rules rules, void *item);

/* Returns false if the item's turn has begun. */
bool turns_remove(struct turns *turns, unsigned key, void *item);

/* The first item of the next turn, or NULL if none may begin. */
void *turns_peek(struct turns *turns);

/* Move that turn's items to `items`. It is under way until turns_end. */
void turns_begin(struct turns *turns, GQueue *items);
void turns_end(struct turns *turns, unsigned key);

#endif
