#include "support/test.h"

#include "kit/disk/files.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <utime.h>

#define BYTES(literal) literal, sizeof(literal) - 1

static const struct {
    const char *bytes;
    size_t length;
} saved_by_editors[] = {
    {BYTES("2 é\n4\n")},
    {BYTES("2 é\r\n4\r\n")},
    {BYTES("2 é\r4\r")},
    {BYTES("\uFEFF2 é\n4\n")},
    {BYTES("\377\3762\0 \0\351\0\r\0\n\0004\0\n\0")},
    {BYTES("\376\377\0002\0 \0\351\0\n\0004\0\n")},
    {BYTES("2\0 \0\351\0\n\0004\0\n\0")},
};

TEST_EACH(text_reads_the_same_however_it_was_saved, saved_by_editors) {
    file_write_bytes("text", saved_by_editors[_i].bytes, saved_by_editors[_i].length);
    buffer text = {0};
    parlor_error error;
    ck_assert_int_eq(read_text_file("text", &text, &error), 0);
    ck_assert_str_eq(own_text(&text), "2 é\n4\n");
}

static const char *why_unreadable(const char *path) {
    buffer text = {0};
    parlor_error error;
    ck_assert_int_eq(read_text_file(path, &text, &error), PARLOR_EFAIL);
    assert_contains(error.message, path);
    return textf("%s", error.message);
}

TEST(what_is_not_a_small_text_file_is_refused) {
    file_write_bytes("folder/picture", BYTES("\211PNG\0\0\0"));
    file_write("huge", repeated("x", (1 << 20) + 1));
    assert_contains(why_unreadable("absent"), "No such file");
    assert_contains(why_unreadable("folder"), "directory");
    assert_contains(why_unreadable("folder/picture"), "binary");
    assert_contains(why_unreadable("huge"), "1 MiB");
}

TEST(folders_are_made_for_the_user_alone) {
    parlor_error error;
    ck_assert_int_eq(make_folders("a/b/c", &error), 0);
    ck_assert_int_eq(make_folders("a/b/c", &error), 0);
    struct stat about;
    ck_assert_int_eq(stat("a/b/c", &about), 0);
    ck_assert_int_eq(about.st_mode & 0777, 0700);

    file_write("file", "");
    ck_assert_int_eq(make_folders("file/below", &error), PARLOR_EFAIL);
    assert_contains(error.message, "file/below");
}

static const char *names_in(const char *folder, const char *ending, file_order order) {
    file_list list = list_files(folder, ending, order);
    buffer names = {0};
    for (size_t i = 0; i < list.count; i++)
        buffer_join(&names, " ", list.items[i].name);
    file_list_free(&list);
    return own_text(&names);
}

TEST(replacing_a_file_leaves_no_draft_behind) {
    parlor_error error;
    file_write("folder/file", "the old contents");
    ck_assert_int_eq(replace_file("folder/file", BYTES("new"), &error), 0);
    ck_assert_str_eq(file_read("folder/file"), "new");
    ck_assert_str_eq(names_in("folder", "", BY_NAME), "file");

    ck_assert_int_eq(replace_file("folder", BYTES("new"), &error), PARLOR_EFAIL);
    ck_assert_str_eq(names_in(".", "", BY_NAME), "");
}

TEST(one_damaged_file_never_takes_the_name_of_another) {
    ck_assert_str_eq(own(damaged_name("log"), free), "log.damaged");
    file_write("log.damaged", "");
    ck_assert_str_eq(own(damaged_name("log"), free), "log.damaged-2");
}

static void write_at(const char *path, time_t when) {
    file_write(path, "");
    ck_assert_int_eq(utime(path, &(struct utimbuf){when, when}), 0);
}

TEST(listings_hold_plain_visible_files_in_order) {
    write_at("a.log", 2000);
    write_at("b.log", 1000);
    write_at("c.log", 2000);
    write_at(".hidden.log", 3000);
    write_at("folder.log/d.log", 3000);
    write_at("e.log.damaged", 3000);
    ck_assert_str_eq(names_in(".", ".log", BY_NAME), "a.log b.log c.log");
    ck_assert_str_eq(names_in(".", ".log", NEWEST_FIRST), "c.log a.log b.log");
    ck_assert_str_eq(names_in("absent", ".log", BY_NAME), "");
}
