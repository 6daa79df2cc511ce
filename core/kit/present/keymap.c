#include "kit/present/keymap.h"

#include "kit/base/text.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>
#include <wchar.h>

/* Those without a name are second keys for the directions, which can be taken but not moved. */
static const struct {
    const char *name;
    char usual;
} actions[KEYMAP_ACTIONS] = {
    {"quit", 'q'},         {"left", 'a'},     {"right", 'd'},  {"up", 'w'},
    {"down", 's'},         {"new", 'n'},      {"undo", 'u'},   {"opponent", 'v'},
    {"hint", 'i'},         {"autoplay", 'o'}, {"review", 'e'}, {"previous-mistake", 'z'},
    {"next-mistake", 'x'}, {"play-on", 'p'},  {"resign", 'r'}, {"back", 'b'},
    {"continue", 'c'},     {"menu", 'm'},     {"theme", 't'},  {NULL, 'h'},
    {NULL, 'j'},           {NULL, 'k'},       {NULL, 'l'},
};

enum { QUIT = 0, NONE = -1 };

#define FIXED_KEYS "123456789?+=-_[],."

static int action_with_key(const keymap *map, int32_t key) {
    for (int i = 0; key && i < KEYMAP_ACTIONS; i++)
        if (map->keys[i] == key)
            return i;
    return NONE;
}

static int action_with_usual(int32_t key) {
    for (int i = 0; i < KEYMAP_ACTIONS; i++)
        if (actions[i].usual == key)
            return i;
    return NONE;
}

static int find_action(const char *name, parlor_error *error) {
    for (int i = 0; actions[i].name; i++)
        if (strcasecmp(actions[i].name, name) == 0)
            return i;
    buffer names = {0};
    for (int i = 0; actions[i].name; i++)
        buffer_join(&names, "|", actions[i].name);
    set_error(error, "keys: there is no action '%.40s'", name);
    choice_offer(error, buffer_text(&names), name);
    buffer_free(&names);
    return NONE;
}

/* Returns 0 unless `text` is one character that shows, perhaps with a comma after it. */
static int32_t read_key(const char *text) {
    utf8proc_int32_t key;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &key);
    bool alone = length > 0 && key > ' ' && (!text[length] || str_equal(text + length, ","));
    return alone && utf8proc_charwidth(key) > 0 ? utf8proc_tolower(key) : 0;
}

static int take_pair(keymap *map, char *pair, parlor_error *error) {
    char *text = strchr(pair, '=');
    if (!text || text == pair)
        return INVALID(error, "keys takes pairs without spaces, as in left=q quit=x, not '%.40s'",
                       pair);
    *text++ = '\0';
    int action = find_action(pair, error);
    if (action == NONE)
        return PARLOR_EINVAL;
    int32_t key = read_key(text);
    if (!key)
        return INVALID(error, "keys: %s needs one character, not '%.40s'", pair, text);
    if (key < 0x80 && strchr(FIXED_KEYS, key))
        return INVALID(error, "keys: '%c' has a fixed use, as have all of " FIXED_KEYS, key);
    if (map->keys[action])
        return INVALID(error, "keys: %s is given twice", pair);
    int rival = action_with_key(map, key);
    if (rival != NONE)
        return INVALID(error, "keys: %s and %s have the same key", actions[rival].name, pair);
    map->keys[action] = key;
    return 0;
}

int keymap_parse(keymap *map, const char *setting, parlor_error *error) {
    *map = (keymap){0};
    char *pairs = str_copy(setting ? setting : ""), *rest;
    int status = 0;
    for (char *pair = strtok_r(pairs, " \t", &rest); pair && status == 0;
         pair = strtok_r(NULL, " \t", &rest))
        status = take_pair(map, pair, error);
    free(pairs);
    for (int i = 0; i < KEYMAP_ACTIONS; i++)
        if (!map->keys[i] && action_with_key(map, actions[i].usual) == NONE)
            map->keys[i] = (unsigned char)actions[i].usual;
    if (status == 0 && !map->keys[QUIT])
        return INVALID(error, "keys: q is taken for %s, so quit needs another key, as in quit=x",
                       actions[action_with_key(map, 'q')].name);
    return status;
}

/* The Russian layout, then the letters in which the Ukrainian and Belarusian ones differ. */
int32_t key_in_latin(int32_t character) {
    static const wchar_t cyrillic[] = L"йцукенгшщзхъфывапролдячсмитьбюіїў";
    static const char latin[] = "qwertyuiop[]asdfghjklzxcvbnm,.s]o";
    character = utf8proc_tolower(character);
    const wchar_t *found = character ? wcschr(cyrillic, (wchar_t)character) : NULL;
    return found ? latin[found - cyrillic] : character;
}

int32_t keymap_usual(const keymap *map, int32_t character) {
    int32_t latin = key_in_latin(character);
    int action = action_with_key(map, utf8proc_tolower(character));
    if (action == NONE)
        action = action_with_key(map, latin);
    if (action != NONE)
        return actions[action].usual;
    return action_with_usual(latin) == NONE ? latin : 0;
}

spelling keymap_spell(const keymap *map, const char *text) {
    spelling spelled = {""};
    char *end = spelled.text;
    while (*text && end + sizeof(int32_t) < spelled.text + sizeof spelled.text) {
        int action =
            text[0] == '{' && text[1] && text[2] == '}' ? action_with_usual(text[1]) : NONE;
        if (action == NONE)
            *end++ = *text;
        else if (map->keys[action])
            end += utf8proc_encode_char(map->keys[action], (utf8proc_uint8_t *)end);
        text += action == NONE ? 1 : strlen("{q}");
    }
    return spelled;
}
