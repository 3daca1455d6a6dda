#include "settings.h"

#include "base/error.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* Ends the next word with a zero; NULL past the last. A blank within brackets is the word's own. */
static char *cut_word(char **rest) {
    static const char blanks[] = " \t\r\n='\"";
    char *word = *rest + strspn(*rest, blanks), *end = word;
    for (bool listing = false; *end && (listing || !strchr(blanks, *end)); end++)
        listing = *end == '[' || (listing && *end != ']');
    *rest = end + (*end != '\0');
    *end = '\0';
    return end > word ? word : NULL;
}

static bool is_switch(const char *name) {
    const usea_param *param = usea_params_find(the_effect.params, name);
    return param && param->type == USEA_PARAM_BOOL;
}

static void sort_words(plugin_settings *settings) {
    char *rest = settings->words;
    for (char *word = cut_word(&rest); word;) {
        plugin_setting setting = {word + strspn(word, "-"), ""};
        word = cut_word(&rest);
        if (usea_same_name(setting.name, "set")) continue;
        double truth[4];
        if (is_switch(setting.name) &&
            (!word ||
             usea_param_parse(usea_params_find(the_effect.params, setting.name), word, truth, NULL))) {
            setting.value = "true";
        } else if (word) {
            setting.value = word;
            word = cut_word(&rest);
        }
        if (the_effect.is_extra && the_effect.is_extra(setting.name))
            settings->extras[settings->extra_count++] = setting;
        else
            settings->items[settings->count++] = setting;
    }
}

usea_status plugin_settings_read(plugin_settings *settings, const char *text, usea_error *err) {
    if (!strcmp(text, settings->text ? settings->text : "")) return USEA_OK;
    const size_t most = strlen(text) / 2 + 1;
    plugin_settings made = {.text = strdup(text),
                            .words = strdup(text),
                            .items = calloc(most, sizeof *made.items),
                            .extras = calloc(most, sizeof *made.extras),
                            .changed = true};
    const bool whole = made.text && made.words && made.items && made.extras;
    plugin_settings_free(whole ? settings : &made);
    if (!whole) return usea_out_of_memory(err);
    sort_words(&made);
    *settings = made;
    return USEA_OK;
}

void plugin_settings_free(plugin_settings *settings) {
    free(settings->text);
    free(settings->words);
    free(settings->items);
    free(settings->extras);
}

usea_status plugin_settings_apply(const plugin_settings *settings, void *desc, plugin_clock_desc *clock,
                                  usea_error *err) {
    for (int i = 0; i < settings->count; i++) {
        const plugin_setting *item = &settings->items[i];
        const bool timing = usea_params_find(&plugin_clock_params, item->name);
        USEA_TRY(usea_params_set(timing ? &plugin_clock_params : the_effect.params, timing ? clock : desc,
                                 item->name, item->value, err));
    }
    return USEA_OK;
}
