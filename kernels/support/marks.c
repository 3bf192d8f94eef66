/* The passes over all of a search's marks. */
#include "kernels/support/marks.h"

bool gb_marks_prepare(gb_marks *marks, const gb_setup *setup, int32_t threads)
{
    if (!gb_padded_grid_prepare(&marks->padded, setup, threads)) {
        return false;
    }
    marks->bytes = gb_allocate(setup, marks->padded.nodes, 1);
    if (marks->bytes == NULL) {
        return false;
    }
    gb_padded_grid_fill(&marks->padded, marks->bytes, 0, GB_MARK_BLOCKED);
    marks->first_stamp = 1;
    marks->last_stamp = 0;
    return true;
}

uint64_t gb_marks_bytes(const gb_setup *setup)
{
    return gb_padded_grid_bytes(setup) + gb_padded_grid_nodes(setup);
}

gb_node *gb_marks_prepare_with_slots(gb_marks *marks, const gb_setup *setup)
{
    if (!gb_marks_prepare(marks, setup, 1)) {
        return NULL;
    }
    return gb_allocate(setup, marks->padded.open_cells + 1, sizeof(gb_node));
}

uint64_t gb_marks_with_slots_bytes(const gb_setup *setup)
{
    return gb_marks_bytes(setup) + (uint64_t)gb_grid_cells(setup->grid) * sizeof(gb_node);
}

static void wipe(uint8_t *bytes, int64_t nodes, int32_t threads)
{
#pragma omp parallel for num_threads(threads) schedule(static) firstprivate(bytes)
    for (int64_t node = 0; node < nodes; node++) {
        bytes[node] = bytes[node] == GB_MARK_BLOCKED ? GB_MARK_BLOCKED : 0;
    }
}

void gb_marks_forget(gb_marks *marks, int stamps)
{
    if (marks->last_stamp + stamps >= GB_MARK_BLOCKED) {
        wipe(marks->bytes, marks->padded.nodes, marks->padded.threads);
        marks->last_stamp = 0;
    }
    marks->first_stamp = (uint8_t)(marks->last_stamp + 1);
    marks->last_stamp = (uint8_t)(marks->last_stamp + stamps);
}

void gb_marks_explored(const void *state, uint8_t *cells)
{
    const gb_marks *marks = state;
    for (gb_node node = 0; node < marks->padded.nodes; node++) {
        if (gb_mark_is_seen(marks->bytes[node], marks->first_stamp)) {
            cells[gb_node_index(marks->padded.moves, node)] = 1;
        }
    }
}
