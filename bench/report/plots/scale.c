/* Chooses ranges and ticks. gnuplot's own would leave a narrow logarithmic axis bare, and cannot
 * write "10 µs" below "1 ms". */
#include "bench/report/plots/scale.h"

#include <math.h>
#include <stdio.h>

bool gb_scale_is_logarithmic(gb_scale scale)
{
    return scale >= GB_SCALE_DOUBLINGS;
}

gb_label gb_format_cells_tick(double cells)
{
    gb_label label;
    const double exponent = floor(log10(cells * 1.005));
    const double digits = round(10 * cells / pow(10, exponent)) / 10;
    if (digits == 1) {
        snprintf(label.text, sizeof label.text, "10^{%.0f}", exponent);
    } else {
        snprintf(label.text, sizeof label.text, "%g×10^{%.0f}", digits, exponent);
    }
    return label;
}

static gb_label format_tick(gb_scale scale, double value)
{
    static const char *const time_units[] = {" ns", " µs", " ms", " s"};
    const char *unit = scale == GB_SCALE_RATIO ? "×" : "";
    if (scale == GB_SCALE_CELLS) {
        return gb_format_cells_tick(value);
    }
    if (scale == GB_SCALE_TIME) {
        size_t step = 0;
        for (; step < 3 && value > 999.9; step++) {
            value /= 1000;
        }
        unit = time_units[step];
    }
    gb_label label;
    snprintf(label.text, sizeof label.text, "%g%s", value, unit);
    return label;
}

static void add_tick(GString *ticks, gb_scale scale, gb_value_range range, double value, bool named)
{
    if (value >= range.least && value <= range.most) {
        g_string_append_printf(ticks, "%s'%s' %g%s", ticks->len > 0 ? ", " : "",
                               named ? format_tick(scale, value).text : "", value,
                               named ? "" : " 1");
    }
}

static void add_even_ticks(GString *ticks, gb_scale scale, gb_value_range range)
{
    const double rough = (range.most - range.least) / 8;
    const double decade = pow(10, floor(log10(rough)));
    const double step = decade * (rough <= 2 * decade ? 2 : rough <= 5 * decade ? 5 : 10);
    for (int i = 0; i <= 9; i++) {
        add_tick(ticks, scale, range, (floor(range.least / step) + i) * step, true);
    }
}

static void add_decade_ticks(GString *ticks, gb_scale scale, gb_value_range range)
{
    const bool roomy = range.most / range.least < (scale == GB_SCALE_CELLS ? 100 : 400);
    for (int power = (int)floor(log10(range.least)); power <= log10(range.most); power++) {
        add_tick(ticks, scale, range, pow(10, power), true);
        add_tick(ticks, scale, range, 2 * pow(10, power), roomy);
        add_tick(ticks, scale, range, 5 * pow(10, power), roomy);
    }
}

/* Leaves room for the markers at both ends. A logarithmic axis spans a factor of two at least, so
 * that noise does not fill it; any other starts at zero. */
static gb_value_range pad(gb_scale scale, gb_value_range values)
{
    if (gb_scale_is_logarithmic(scale)) {
        const double span = values.most / values.least;
        const double margin = fmax(pow(span, 0.05), sqrt(2 / span));
        return (gb_value_range){values.least / margin, values.most * margin};
    }
    const double most = values.most > 0 ? values.most : 1;
    return (gb_value_range){scale == GB_SCALE_PERCENT ? -0.03 * most : 0, 1.04 * most};
}

void gb_write_plot_axis(GString *script, char letter, gb_plot_axis axis, gb_value_range values)
{
    g_string_append_printf(script, "set %clabel '%s'\n", letter,
                           axis.title != NULL ? axis.title : "");
    if (axis.scale == GB_SCALE_NONE) {
        return;
    }
    const gb_value_range range = pad(axis.scale, values);
    const bool logarithmic = gb_scale_is_logarithmic(axis.scale);
    g_autoptr(GString) ticks = g_string_new(NULL);
    if (axis.scale == GB_SCALE_DOUBLINGS) {
        for (int power = 0; power <= log2(range.most); power++) {
            add_tick(ticks, axis.scale, range, exp2(power), true);
        }
    } else if (logarithmic && range.most / range.least > 8) {
        add_decade_ticks(ticks, axis.scale, range);
    } else {
        add_even_ticks(ticks, axis.scale, range);
    }
    if (logarithmic) {
        g_string_append_printf(script, "set logscale %c\n", letter);
    }
    g_string_append_printf(script, "%c_least = %.4e; %c_most = %.4e\n", letter, range.least, letter,
                           range.most);
    g_string_append_printf(script, "set %crange [%c_least:%c_most]\nset %ctics (%s)\n", letter,
                           letter, letter, letter, ticks->str);
}
