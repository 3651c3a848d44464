/* The first step of each route, grouped by the file that holds it. */
#ifndef WEB_HANDLERS_H
#define WEB_HANDLERS_H

#include "web/call.h"

call_step sitting_join, sitting_relay, sitting_answer, sitting_asset;
call_step study_list, study_show, study_create, study_relay, study_change, study_delete, study_move,
    study_extend, study_copy;
call_step study_relay_part;
call_step result_download;
call_step platform_list, platform_set, platform_forget, quote_ask, quote_confirm;
call_step sittings_export;
call_step goodness_suggest, goodness_model;
call_step predict_json, predict_binary;
call_step advice_alternatives, advice_outlook, advice_explanation;
call_step tastes_groups, tastes_set_audience, tastes_relatives;
call_step own_task, own_answer, own_forget;
call_step vote_create;
call_step renderer_claim, renderer_fail, renderer_picture;
call_step marks_list;
call_step favourite_add, favourite_delete;
call_step answers_import;
call_step answers_export;
call_step asset_upload, asset_preview;
call_step session_open, session_close, session_new_link, session_open_view;
call_step session_send_cookie; /* follows a query that was passed a new token as its session */
call_step login_open, login_show_invitation, login_accept, login_change_password;
call_step member_relay, member_invite, member_invite_again, member_remove, member_allow, key_add, key_revoke;
char *member_read_name(struct call *call); /* in the form that it is stored in; the caller frees it */
call_step sharing_set, sharing_stop, sharing_add_link, sharing_join_link;
call_step archive_export;
call_step archive_import;
call_step worker_erase, worker_erase_by_id;
call_step metrics_send;
call_step service_describe, service_health, service_ready;

call_step events_watch;
void events_start(void);
void events_announce(const char *study_id);

call_step pages_send;
bool pages_load(GError **error);

#endif
