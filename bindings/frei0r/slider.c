#include "slider.h"

#include "base/numbers.h"
#include "base/text.h"

/* Ranges are limits, and far wider than what is of use. A slider reaches this many times its default. */
static const double reach = 4;
/* With no default to go by, a range at least this wide is covered logarithmically. */
static const double wide = 1000;

typedef struct scale {
    double low, high;
    bool logarithmic;
} scale;

static scale scale_of(const usea_param *param) {
    if (!(param->initial[0] > 0)) return (scale){param->min, param->max, param->max - param->min >= wide};
    const double high = fmin(param->max, reach * param->initial[0]);
    return (scale){param->min < -high || (param->min > 0 && high < param->max) ? 0 : param->min, high, false};
}

double plugin_slider_value(const usea_param *param, double position) {
    if (isnan(position)) return param->initial[0];
    if (position <= 0 && param->flags & USEA_PARAM_MAY_BE_AUTO) return USEA_AUTO;
    const scale s = scale_of(param);
    const double span = s.high - s.low;
    const double value = s.low + (s.logarithmic ? expm1(position * log1p(span)) : position * span);
    return usea_clamp(param->type == USEA_PARAM_INT ? round(value) : value, param->min, param->max);
}

double plugin_slider_position(const usea_param *param, double value) {
    if (isnan(value)) return 0;
    const scale s = scale_of(param);
    const double span = s.high - s.low;
    return s.logarithmic ? log1p(value - s.low) / log1p(span) : (value - s.low) / span;
}

void plugin_slider_explain(const usea_param *param, char *text, size_t size) {
    const scale s = scale_of(param);
    usea_append(text, size, "%s%.10g to %.10g%s%s%s",
                param->flags & USEA_PARAM_MAY_BE_AUTO ? "auto at 0, then " : "", s.low, s.high,
                *param->unit ? " " : "", param->unit, s.logarithmic ? ", logarithmic" : "");
}
