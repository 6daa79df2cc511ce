#include "kit/teaching/bars.h"

#include <math.h>
#include <string.h>

enum { WIDEST_BAR = 6, EIGHTHS = 8 };

const char *bars_cell(int eighths, bool unicode) {
    static const char *const blocks[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    eighths = CLAMP(eighths, 0, EIGHTHS);
    return unicode ? blocks[eighths] : eighths > 5 ? "#" : eighths ? "_" : " ";
}

static void end_line(buffer *out) {
    while (buffer_text(out)[out->length - 1] == ' ')
        out->length--;
    buffer_add(out, "\n");
}

size_t bars_room(int columns) {
    return (size_t)MAX(columns - BARS_MARGIN, 1);
}

void bars_add_upright(buffer *out, const bar_chart *chart, int columns, int rows, bool unicode) {
    size_t count = MIN(chart->count, bars_room(columns));
    const double *values = chart->values + chart->count - count;
    int pitch = (int)MIN(bars_room(columns) / MAX(count, 1), WIDEST_BAR);
    double top = chart->top;
    for (size_t i = 0; chart->top <= 0 && i < count; i++)
        top = fmax(top, values[i]);
    top = CLAMP(top, 1, 1e15);
    for (int row = rows; row-- > 0;) {
        char label[32] = "";
        if (!row || row == rows - 1)
            PRINT(label, row && top >= 1e7 ? "%.1e" : "%.0f", row ? top : 0);
        buffer_print(out, "%*s |", BARS_MARGIN - 2, label);
        for (size_t i = 0; i < count; i++) {
            double filled = (CLAMP(values[i], 0, top) / top * rows - row) * EIGHTHS + 0.5;
            int eighths = isnan(values[i]) ? 0 : MAX((int)filled, !row);
            for (int x = 0; x < pitch; x++)
                buffer_add(out, x == pitch - 1 && pitch > 1 ? " " : bars_cell(eighths, unicode));
        }
        end_line(out);
    }
    int width = (int)count * pitch - (pitch > 1), room = width - (int)strlen(chart->first);
    if (count > 1 && room > (int)strlen(chart->last))
        buffer_print(out, "%*s%s%*s\n", BARS_MARGIN, "", chart->first, room, chart->last);
    else if (count > 1)
        buffer_print(out, "%*s%s to %s\n", BARS_MARGIN, "", chart->first, chart->last);
    else
        buffer_print(out, "%*s%s\n", BARS_MARGIN, "", chart->last);
}

void bars_add_level(buffer *out, double share, int columns, bool unicode) {
    int filled = share > 0 ? MAX((int)lround(MIN(share, 1) * columns), 1) : 0;
    for (int i = 0; i < filled; i++)
        buffer_add(out, unicode ? "▇" : "#");
    end_line(out);
}
