#include "web/turns.h"

struct group {
    unsigned key, under_way;
    struct turn_rules rules;
    GQueue waiting;
    GList link; /* its data is the group while that is in `ready`, and otherwise NULL */
};

static struct group *find(struct turns *turns, unsigned key)
{
    if (!turns->groups)
        turns->groups = g_hash_table_new_full(g_int_hash, g_int_equal, NULL, g_free);
    return g_hash_table_lookup(turns->groups, &key);
}

/* Bring a group's place in line up to date, and forget one that has nothing left. */
static void review(struct turns *turns, struct group *group)
{
    bool is_ready = group->waiting.length > 0 && group->under_way < group->rules.at_once;
    if (is_ready && !group->link.data)
        g_queue_push_tail_link(&turns->ready, &group->link);
    else if (!is_ready && group->link.data)
        g_queue_unlink(&turns->ready, &group->link);
    group->link.data = is_ready ? group : NULL;
    if (group->waiting.length == 0 && group->under_way == 0)
        g_hash_table_remove(turns->groups, &group->key);
}

void turns_add(struct turns *turns, unsigned key, struct turn_rules rules, void *item)
{
    struct group *group = find(turns, key);
    if (!group) {
        group = g_new(struct group, 1);
        *group = (struct group){.key = key, .rules = rules};
        g_hash_table_insert(turns->groups, &group->key, group);
    }
    g_queue_push_tail(&group->waiting, item);
    turns->length++;
    review(turns, group);
}

bool turns_remove(struct turns *turns, unsigned key, void *item)
{
    struct group *group = find(turns, key);
    if (!group || !g_queue_remove(&group->waiting, item))
        return false;
    turns->length--;
    review(turns, group);
    return true;
}

void *turns_peek(struct turns *turns)
{
    struct group *group = g_queue_peek_head(&turns->ready);
    return group ? g_queue_peek_head(&group->waiting) : NULL;
}

void turns_begin(struct turns *turns, GQueue *items)
{
    struct group *group = g_steal_pointer(&g_queue_pop_head_link(&turns->ready)->data);
    for (unsigned i = 0; i < group->rules.items && group->waiting.length > 0; i++, turns->length--)
        g_queue_push_tail(items, g_queue_pop_head(&group->waiting));
    group->under_way++;
    review(turns, group);
}

void turns_end(struct turns *turns, unsigned key)
{
    struct group *group = find(turns, key);
    group->under_way--;
    review(turns, group);
}
