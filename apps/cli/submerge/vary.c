/* --vary KEY=LOW..HIGH and --vary KEY=A,B,C. A draw depends on the seed, the file's name and the key alone.
 */
#include "base/numbers.h"
#include "base/text.h"
#include "settings.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST = 1024 };

static uint64_t hash_text(uint64_t hash, const char *text) {
    for (; *text; text++) hash = usea_hash(hash, (unsigned char)*text);
    return usea_hash(hash, 0);
}

static bool is_number(const char *text, double *value) {
    const char *end = usea_read_number(text + strspn(text, " "), value);
    return end && !end[strspn(end, " ")];
}

/* The length of a list's first item. Commas within brackets are the item's own. */
static size_t item_length(const char *list) {
    size_t length = 0;
    for (int nesting = 0; list[length] && (nesting > 0 || list[length] != ','); length++)
        nesting += (strchr("[{", list[length]) != NULL) - (strchr("]}", list[length]) != NULL);
    return length;
}

/* Replaces a range or a list with what `share`, from 0 to 1, picks from it. */
static bool pick(char choices[LONGEST], double share) {
    int count = 1;
    for (const char *at = choices; at[item_length(at)]; at += item_length(at) + 1) count++;
    if (count > 1) {
        const char *item = choices;
        for (int i = 0; i < (int)(share * count); i++) item += item_length(item) + 1;
        item += strspn(item, " ");
        const size_t length = item_length(item);
        memmove(choices, item, length);
        choices[length] = '\0';
        return length > 0;
    }
    char *dots = strstr(choices, "..");
    double low = 0, high = 0;
    if (dots) *dots = '\0';
    if (!dots || !is_number(choices, &low) || !is_number(dots + 2, &high)) return false;
    usea_write_number(usea_mix(low, high, share), choices);
    return true;
}

static usea_status draw_one(submerge_job *job, const char *text, uint64_t hash, usea_error *err) {
    char key[LONGEST] = "", value[LONGEST] = "";
    const size_t length = strcspn(text, "=");
    usea_append(key, sizeof key, "%.*s", (int)length, text);
    usea_append(value, sizeof value, "%s", text + length + (text[length] != '\0'));
    if (!length || strlen(text) >= LONGEST || !pick(value, usea_random(hash_text(hash, key), 0)))
        return usea_fail(err, USEA_ERR_VALUE,
                         "--vary: '%.200s' is not KEY=LOW..HIGH or KEY=A,B, such as sun.elevation=30..80",
                         text);
    if (!usea_params_find(&usea_submerge_params, key))
        return usea_document_set(job->document, key, value, err);
    const usea_status status = usea_params_set(&usea_submerge_params, &job->settings.desc, key, value, err);
    job->preset_chosen |= usea_same_name(key, "preset");
    if (status != USEA_OK) usea_error_prefix(err, "--vary ");
    return status;
}

usea_status submerge_draw(submerge_job *job, usea_error *err) {
    const uint64_t hash = hash_text((uint64_t)job->call->shared.seed, job->name);
    char seed[32];
    usea_write_number((double)(hash % INT32_MAX), seed);
    if (job->own_waves) USEA_TRY(usea_document_set(job->document, "seed", seed, err));
    for (int i = 0; i < job->settings.vary.count; i++)
        USEA_TRY(draw_one(job, job->settings.vary.items[i], hash, err));
    return USEA_OK;
}
