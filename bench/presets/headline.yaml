# The project's speed targets; scripts/headline.sh prints each ratio beside its target
#
# The targets themselves are listed at the end of scripts/headline.awk.
#
# Set GRIDBENCH_MAPS to a folder with Boston_1_1024.map and its .scen, from the Moving AI
# benchmarks. Without it, those rows are left out.
problem: grid4
query: field
grid: random:walls=0.2
cells: 1e7
rounds: 6
isa: [avx2, best] # the targets hold with AVX2 alone

sweeps:
  - threads: [1, 2]
    kernel: [queue-bfs, bitwave]
  - kernel: [boost-bfs, igraph-bfs, graphblas-bfs]
  - grid: [open, random:walls=0.35]
    kernel: [queue-bfs, bitwave]
  - cells: 1e5
    threads: [1, 2]
    rounds: 12
    kernel: [queue-bfs, auto]
  - grid: maze
    kernel: [queue-bfs, auto]
  - grid: maze
    threads: 2
    kernel: omp-bfs
  - problem: grid8
    threads: [1, 2]
    kernel: [queue-bfs, bitwave]

  - query: pair
    endpoints: random
    kernel: [queue-bfs, detour]
  - query: path
    endpoints: random
    kernel: detour
  - query: [pair, path]
    kernel: [bitwave, auto]
  - problem: grid8
    query: pair
    endpoints: random
    kernel: [queue-bfs, auto]

  - problem: obstacles
    grid: random:walls=0.5
    query: pair
    kernel: [deque-01, auto]
  - problem: obstacles
    grid: random:walls=0.5
    threads: [1, 2]
    kernel: [deque-01, auto]

  - grid: $GRIDBENCH_MAPS/Boston_1_1024.map
    threads: [1, 2]
    kernel: [queue-bfs, auto]
  - grid: $GRIDBENCH_MAPS/Boston_1_1024.map
    query: pair
    kernel: [queue-bfs, detour]

  - cells: 1e8
    threads: 2
    kernel: [queue-bfs, omp-bfs, bitwave]
