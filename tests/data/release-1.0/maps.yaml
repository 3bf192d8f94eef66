# The preset that results/maps was measured with, in a folder that held a copy of datasets/samples.
rounds: 2
min-time: 0.0005
pairs: 5
fields: 2
seed: 7
sweeps:
  - problem: octile
    query: pair
    grid: samples/courtyard.map
    rounds: 6
    kernel: [dijkstra-heap, jps]
  - problem: grid8
    query: [path, field]
    grid: samples/courtyard.map
    endpoints: random
    kernel: [queue-bfs]
  - query: path
    grid: samples/maze.txt
    kernel: [queue-bfs, dfs]
  - problem: terrain
    query: field
    grid: samples/terrain.csv
    kernel: [dial, delta-stepping:delta=4]
  - problem: lock
    query: pair
    grid: samples/lock.json
    kernel: [queue-bfs, bidirectional]
  - problem: buildings
    query: pair
    grid: samples/town.csv
    kernel: multi-bfs
  - problem: tilt:goal=stop
    query: pair
    grid: samples/tilt.txt
    kernel: queue-bfs
