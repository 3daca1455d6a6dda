#include "overlay.h"

#include "base/numbers.h"

/* The font is part of the program, so the text is there on a machine with no fonts. */
__asm__(".pushsection .rodata\n"
        "viewer_font: .incbin \"" VIEWER_FONT "\"\n"
        "viewer_font_end:\n"
        ".popsection");
extern const char viewer_font[] __attribute__((visibility("hidden"))),
    viewer_font_end[] __attribute__((visibility("hidden")));

static const SDL_Color white = {255, 255, 255, 255}, sand = {255, 221, 140, 255};
static const SDL_Color backs[VIEWER_BAND_COUNT] = {
    {4, 14, 22, 175}, {130, 18, 18, 235}, {8, 70, 60, 220}, {4, 14, 22, 175}};

static void forget(struct viewer_strip *strip) {
    if (strip->texture) SDL_DestroyTexture(strip->texture);
    strip->texture = NULL;
}

bool viewer_overlay_set(viewer_overlay *overlay, viewer_band band, const char *text) {
    struct viewer_strip *strip = &overlay->bands[band];
    if (!SDL_strcmp(strip->text, text)) return false;
    SDL_strlcpy(strip->text, text, sizeof strip->text);
    forget(strip);
    return true;
}

void viewer_overlay_free(viewer_overlay *overlay) {
    for (int i = 0; i < VIEWER_BAND_COUNT; i++) forget(&overlay->bands[i]);
    if (overlay->font) TTF_CloseFont(overlay->font);
    overlay->font = NULL;
}

bool viewer_overlay_fit(viewer_overlay *overlay, int width, int font_pixels) {
    if (width == overlay->width && font_pixels == overlay->font_pixels) return false;
    viewer_overlay_free(overlay);
    overlay->width = width;
    overlay->font_pixels = font_pixels;
    const int bytes = (int)((uintptr_t)viewer_font_end - (uintptr_t)viewer_font);
    overlay->font = TTF_OpenFontRW(SDL_RWFromConstMem(viewer_font, bytes), 1, font_pixels);
    if (overlay->font) TTF_SetFontHinting(overlay->font, TTF_HINTING_LIGHT);
    return true;
}

/* Takes `text` over. */
static void stamp(SDL_Surface *text, SDL_Surface *band, int x, int y) {
    SDL_BlitSurface(text, NULL, band, &(SDL_Rect){.x = x, .y = y});
    SDL_FreeSurface(text);
}

/* Lays facts out in lines, onto `band` if there is one, and gives the height. */
static int flow(const viewer_overlay *overlay, const char *facts, SDL_Surface *band) {
    TTF_Font *font = overlay->font;
    const int em = overlay->font_pixels, margin = em / 2, space = em / 3,
              line = TTF_FontLineSkip(font) + em / 5;
    char words[VIEWER_FACTS_BYTES], *rest = NULL;
    SDL_strlcpy(words, facts, sizeof words);
    int x = margin, y = em / 3;
    for (const char *name = SDL_strtokr(words, "\t", &rest); name; name = SDL_strtokr(NULL, "\t", &rest)) {
        const char *value = SDL_strtokr(NULL, "\n", &rest);
        int name_width = 0, value_width = 0;
        TTF_SizeUTF8(font, name, &name_width, NULL);
        TTF_SizeUTF8(font, value, &value_width, NULL);
        const int width = name_width + space + value_width;
        if (x > margin && x + width > overlay->width - margin) x = margin, y += line;
        if (band) {
            stamp(TTF_RenderUTF8_Blended(font, name, sand), band, x, y);
            stamp(TTF_RenderUTF8_Blended(font, value, white), band, x + name_width + space, y);
        }
        x += width + em + space;
    }
    return y + line + em / 5;
}

static SDL_Surface *blank(const viewer_overlay *overlay, viewer_band which, int height) {
    const SDL_Color back = backs[which];
    SDL_Surface *band =
        SDL_CreateRGBSurfaceWithFormat(0, overlay->width, height, 32, SDL_PIXELFORMAT_ARGB8888);
    if (band) SDL_FillRect(band, NULL, SDL_MapRGBA(band->format, back.r, back.g, back.b, back.a));
    return band;
}

static SDL_Surface *typeset(const viewer_overlay *overlay, viewer_band which) {
    const char *text = overlay->bands[which].text;
    if (which == VIEWER_STATUS || which == VIEWER_KEYS) {
        SDL_Surface *band = blank(overlay, which, flow(overlay, text, NULL));
        if (band) flow(overlay, text, band);
        return band;
    }
    const int margin = overlay->font_pixels / 2;
    SDL_Surface *lines = TTF_RenderUTF8_Blended_Wrapped(
        overlay->font, text, white, (Uint32)usea_imax(overlay->width - 2 * margin, 8 * margin));
    SDL_Surface *band = lines ? blank(overlay, which, lines->h + margin) : NULL;
    stamp(lines, band, margin, margin / 2);
    return band;
}

bool viewer_overlay_draw(viewer_overlay *overlay, SDL_Renderer *renderer, int height) {
    if (!overlay->font) return false;
    int top = 0;
    for (viewer_band which = 0; which < VIEWER_BAND_COUNT; which++) {
        struct viewer_strip *strip = &overlay->bands[which];
        if (!*strip->text) continue;
        if (!strip->texture) {
            SDL_Surface *band = typeset(overlay, which);
            if (!band) return false;
            strip->texture = SDL_CreateTextureFromSurface(renderer, band);
            strip->height = band->h;
            SDL_FreeSurface(band);
        }
        /* In a small window the keys give way. */
        const int y = which == VIEWER_KEYS ? height - strip->height : top;
        if (y >= top && SDL_RenderCopy(renderer, strip->texture, NULL,
                                       &(SDL_Rect){0, y, overlay->width, strip->height}) < 0)
            return false;
        top += strip->height;
    }
    return true;
}
