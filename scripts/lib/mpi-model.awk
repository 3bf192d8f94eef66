# Reads samples.jsonl, fits the counts of mpi-bfs, and prints what was measured and what the model
# predicts as Markdown tables. docs/clusters.md derives the formulas.

# The value of a key in the current line of JSON. It must hold no comma.
function member(name,    text) {
    if (!match($0, "[{,] ?\"" name "\": ?[^,}]*")) {
        return ""
    }
    text = substr($0, RSTART, RLENGTH)
    sub(/^[^:]*: ?/, "", text)
    gsub(/"/, "", text)
    return text
}

function refuse(message) {
    print message > "/dev/stderr"
    failed = 1
    exit 2
}

function ceiling(x) {
    return x > int(x) ? int(x) + 1 : x
}

# The rows that the ranks hold, halos included, for each row of the grid.
function overlap(n, strip, halo) {
    return 1 + 2 * halo * (ceiling(n / strip) - 1) / n
}

# The ranks beyond the first, for each strip. The load balance is modelled as a function of this.
function ranks_per_strip(n, ranks, strip) {
    return (ranks - 1) / ceiling(n / strip)
}

# Sets the `model_` figures for one way to run the modelled grid.
function predict(ranks, strip, halo,    rounds, held) {
    rounds = levels_per_row * side / halo
    held = side * side * overlap(side, strip, halo)
    model_messages = ranks > 1 ? 2 * ranks * rounds : 0
    model_bytes = ranks > 1 ? bytes_per_boundary_cell * side * (ceiling(side / strip) - 1) : 0
    model_balance = 1 / (1 + unevenness * ranks_per_strip(side, ranks, strip))
    model_memory = 5 * held / ranks
    model_ns = (cell_ns * expanded_share * held + model_bytes / gigabytes) / (ranks * model_balance)
    model_ns += 1000 * latency_us * model_messages / ranks
}

# The same for the best powers of two, which it leaves in best_strip and best_halo.
function predict_best(ranks,    strip, halo, best_ns) {
    best_ns = -1
    for (strip = 1; strip <= 256; strip *= 2) {
        for (halo = 1; halo <= strip && halo <= 8; halo *= 2) {
            predict(ranks, strip, halo)
            if (best_ns < 0 || model_ns < best_ns) {
                best_ns = model_ns
                best_strip = strip
                best_halo = halo
            }
        }
    }
    predict(ranks, best_strip, best_halo)
}

function fit(    ranks, runs, x, squares) {
    for (ranks = 2; ranks <= most_ranks; ranks++) {
        if (ranks in strips && strips[ranks] < n) {
            runs++
            levels_per_row += messages[ranks] / (2 * ranks) * halos[ranks] / n
            bytes_per_boundary_cell += bytes[ranks] / (n * (ceiling(n / strips[ranks]) - 1))
            expanded_share += expanded[ranks] / (n * n * overlap(n, strips[ranks], halos[ranks]))
            x = ranks_per_strip(n, ranks, strips[ranks])
            unevenness += x * (1 / balance[ranks] - 1)
            squares += x * x
        }
    }
    if (runs == 0) {
        refuse("the folder has no mpi-bfs field of a square grid on two ranks or more")
    }
    levels_per_row /= runs
    bytes_per_boundary_cell /= runs
    expanded_share /= runs
    unevenness /= squares
}

function print_measured(    ranks) {
    printf "Measured: %s, %dx%d.\n\n", case_name, n, n
    print "| ranks | strip | halo | messages | bytes | load balance | as fitted |"
    print "|--:|--:|--:|--:|--:|--:|--:|"
    for (ranks = 1; ranks <= most_ranks; ranks++) {
        if (ranks in strips) {
            printf "| %d | %d | %d | %.0f | %.0f | %.3f | %.3f |\n", ranks, strips[ranks],
                halos[ranks], messages[ranks], bytes[ranks], balance[ranks],
                1 / (1 + unevenness * ranks_per_strip(n, ranks, strips[ranks]))
        }
    }
    printf "\nFitted: a = %.2f, b = %.1f, c = %.2f, r = %.2f.\n\n", levels_per_row, bytes_per_boundary_cell,
        unevenness, expanded_share
}

function print_model(    count, choices, i, alone_ns) {
    printf "A model, not a measurement: %.0fx%.0f, %.3g ns a cell, %g us a message, %g GB/s.\n\n",
        side, side, cell_ns, latency_us, gigabytes
    print "| ranks | strip | halo | messages | MB sent | load balance | GiB a rank | speed-up |"
    print "|--:|--:|--:|--:|--:|--:|--:|--:|"
    count = split("1 2 4 10 30 100 300 1000", choices, " ")
    for (i = 1; i <= count; i++) {
        predict_best(choices[i] + 0)
        alone_ns = i == 1 ? model_ns : alone_ns
        printf "| %d | %d | %d | %.0f | %.0f | %.3f | %.2f | %.1f |\n", choices[i], best_strip,
            best_halo, model_messages, model_bytes / 1e6, model_balance, model_memory / 2 ^ 30,
            alone_ns / model_ns
    }
}

member("kernel") ~ /^mpi-bfs(:|$)/ && member("status") == "ok" && member("query") == "field" &&
member("rows") == member("cols") && /}$/ {
    this_case = member("problem") " field of " member("grid")
    this_run = this_case " " member("rows") " " member("kernel") " " member("sources")
    if (run != "" && run != this_run) {
        refuse("the folder has several cases of mpi-bfs; sweep one problem, grid and size")
    }
    run = this_run
    case_name = this_case
    n = member("rows") + 0
    p = member("ranks") + 0
    most_ranks = p > most_ranks ? p : most_ranks
    strips[p] = member("strip_rows") + 0
    halos[p] = member("halo_rows") + 0
    messages[p] = member("messages") + 0
    bytes[p] = member("message_bytes") + 0
    balance[p] = member("load_balance") + 0
    expanded[p] = member("expanded") + 0
    if (p == 1 && expanded[p] > 0) {
        lone_ns += member("time_ns") / expanded[p]
        lone_rounds++
    }
}

END {
    if (failed) {
        exit 2
    }
    fit()
    if (cell_ns == 0 && lone_rounds == 0) {
        refuse("the folder has no time for one rank; give --cell-ns")
    }
    cell_ns = cell_ns > 0 ? cell_ns : lone_ns / lone_rounds
    print_measured()
    print_model()
}
