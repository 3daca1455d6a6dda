/* Parameter tables. Each setting is described once; scene keys, flags, plugin controls, bindings and the
 * reference pages are all made from these descriptions. */
#ifndef UNDERSEA_PARAMS_H
#define UNDERSEA_PARAMS_H

#include <math.h>
#include <undersea/base.h>

/* Where a parameter allows it: "work it out from the rest". Typed as `auto`. */
#define USEA_AUTO ((double)NAN)

typedef enum usea_param_type {
    USEA_PARAM_NUMBER, /* double[count] */
    USEA_PARAM_INT,    /* int[count] */
    USEA_PARAM_BOOL,   /* bool */
    USEA_PARAM_CHOICE, /* An enum that indexes `choices`. */
} usea_param_type;

enum {
    USEA_PARAM_MAY_BE_AUTO = 1, /* USEA_AUTO is allowed. */
    USEA_PARAM_SPREADS = 2,     /* One number stands for all `count`: a grey, a uniform scale. */
};

typedef struct usea_param {
    const char *name;
    usea_param_type type;
    size_t offset; /* Of the field in its struct. */
    int count;     /* 1 to 4 values. */
    double min, max;
    double initial[4];
    const char *unit; /* "" for a pure number. */
    const char *help;
    unsigned flags;
    const char *const *choices; /* Ends with NULL. */
} usea_param;

typedef struct usea_param_table {
    const char *name;
    size_t struct_size;
    const usea_param *params;
    int count;
} usea_param_table;

/* Zeroes the struct at `desc`, then gives each parameter its default. */
USEA_API void usea_params_defaults(const usea_param_table *table, void *desc);
/* Fails on the first value out of range, and names it. */
USEA_API usea_status usea_params_check(const usea_param_table *table, const void *desc, usea_error *err);
/* '-' and '_' match each other, and letter case is ignored. NULL where there is none. */
USEA_API const usea_param *usea_params_find(const usea_param_table *table, const char *name);
/* Sets a parameter from text such as "0.5", "1,2,3", "[1, 2, 3]", "true", "mirror" or "auto". */
USEA_API usea_status usea_params_set(const usea_param_table *table, void *desc, const char *name,
                                     const char *text, usea_error *err);

/* A parameter's values as doubles, whatever its type; a choice is its index. */
USEA_API void usea_param_read(const usea_param *param, const void *desc, double values[4]);
/* Checks and stores `count` values. On failure `desc` is unchanged. */
USEA_API usea_status usea_param_write(const usea_param *param, void *desc, const double *values, int count,
                                      usea_error *err);
/* Reads text as `usea_params_set` does, into the parameter's `count` checked values. */
USEA_API usea_status usea_param_parse(const usea_param *param, const char *text, double values[4],
                                      usea_error *err);
/* The text, valid as YAML, that `usea_param_parse` reads back to exactly these values. */
USEA_API void usea_param_format(const usea_param *param, const double values[4], char text[128]);

#endif
