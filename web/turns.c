#include "web/turns.h"

#include <stdbool.h>

struct group {
    GQueue waiting;
    unsigned under_way, most;
    bool is_ready;
};

static void line_up(struct turns *turns, struct group *group)
{
    if (group->is_ready || group->waiting.length == 0 || group->under_way >= group->most)
        return;
    group->is_ready = true;
    g_queue_push_tail(&turns->ready, group);
}

void turns_add(struct turns *turns, unsigned key, unsigned most, void *item)
{
    if (!turns->groups)
        turns->groups = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    struct group *group = g_hash_table_lookup(turns->groups, GUINT_TO_POINTER(key));
    if (!group) {
        group = g_new0(struct group, 1);
        g_hash_table_insert(turns->groups, GUINT_TO_POINTER(key), group);
    }
    group->most = most;
    g_queue_push_tail(&group->waiting, item);
    line_up(turns, group);
}

void *turns_peek(struct turns *turns)
{
    struct group *group = g_queue_peek_head(&turns->ready);
    return group ? g_queue_peek_head(&group->waiting) : NULL;
}

void *turns_take(struct turns *turns)
{
    struct group *group = g_queue_pop_head(&turns->ready);
    void *item = g_queue_pop_head(&group->waiting);
    group->is_ready = false;
    group->under_way++;
    line_up(turns, group);
    return item;
}

void turns_end(struct turns *turns, unsigned key)
{
    struct group *group = g_hash_table_lookup(turns->groups, GUINT_TO_POINTER(key));
    if (--group->under_way == 0 && group->waiting.length == 0)
        g_hash_table_remove(turns->groups, GUINT_TO_POINTER(key));
    else
        line_up(turns, group);
}
