/* What all readers of logs agree on: where they are kept and how damage is reported. */
#ifndef KIT_LOGS_H
#define KIT_LOGS_H

#include "kit/base/lines.h"

#define LOG_ENDING ".jsonl"

/* Of a log whose game adds nothing to the scores: it was watched, or played with --no-scores. */
#define UNSCORED_LOG_ENDING ".unscored" LOG_ENDING

/* In the data folder. */
#define LOCAL_LOGS "logs"
#define HOSTED_LOGS "hosted"

/* A setting, which no flag gives, that has the ledger warn of each log that does not hold. */
#define NAMES_BAD_LOGS "names-bad-logs"

enum { LOG_FORMAT = 1 };

/* The folder for games played here. Free it. */
char *logs_folder(const char *data_folder);

/* The path of the log that a record names. Free it. */
char *log_path_of(const char *data_folder, const char *name);

/* Opens a log for reading, or standard input for "-". Returns a descriptor or PARLOR_EFAIL. */
int log_open(const char *path, parlor_error *error);

/* What to call a log in messages. */
const char *log_title(const char *path);

/* Turns the error that a line caused into "FILE:LINE: cause". A file that begins as some other text
 * is simply "not a Parlor log". Returns true if the line was merely torn off at the end of the log,
 * which is a warning. */
bool log_explain(const char *path, const line *at, int status, parlor_error *error);

/* Fails for a line that is UTF-16. */
int log_check_encoding(const char *text, size_t length, parlor_error *error);

/* Fails for a `format` that is newer than this version reads. */
int log_check_format(int64_t format, parlor_error *error);

/* The error for a log that ended without a game in it. */
int log_without_game(const char *path, bool empty, parlor_error *error);

#endif
