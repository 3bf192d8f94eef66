// boost-bfs: Boost.Graph's breadth_first_visit on a compressed sparse row graph.
//
// Boost lets the caller supply the queue and the colour map, and both are made as cheap as they can
// be: the queue is a flat array, and a vertex's colour is read off its distance.
#include "bench/peers/boost_graph.hpp"

#include <boost/graph/breadth_first_search.hpp>

#include <algorithm>

namespace
{

// Reports itself empty once the target has a distance, which stops a pair early without the cost of
// an exception.
struct flat_queue {
    uint32_t *first;
    uint32_t *last;
    const int32_t *target_distance;

    void push(uint32_t vertex)
    {
        *last++ = vertex;
    }
    uint32_t top() const
    {
        return *first;
    }
    void pop()
    {
        first++;
    }
    bool empty() const
    {
        return first == last || *target_distance != GB_NO_ROUTE;
    }
};

struct colour_of_distance {
    using key_type = uint32_t;
    using value_type = boost::default_color_type;
    using reference = value_type;
    using category = boost::read_write_property_map_tag;

    const int32_t *distances;

    friend value_type get(colour_of_distance map, uint32_t vertex)
    {
        return map.distances[vertex] == GB_NO_ROUTE ? boost::white_color : boost::black_color;
    }
    friend void put(colour_of_distance /*map*/, uint32_t /*vertex*/, value_type /*colour*/)
    {
    }
};

class breadth_first
{
  public:
    explicit breadth_first(const gb_setup *given)
        : setup(given), graph(gb_boost::build_graph<boost::no_property>(given)),
          queued(gb_boost::allocate<uint32_t>(given)),
          pair_distances(given->query == GB_PAIR ? gb_boost::allocate<int32_t>(given) : nullptr)
    {
    }

    gb_status run(const gb_request *request, gb_result *result, gb_error * /*error*/)
    {
        if (gb_peer_answer_if_blocked(setup, request, result)) {
            return GB_OK;
        }
        const bool pair = setup->query == GB_PAIR;
        int32_t *distances = pair ? pair_distances : result->field;
        std::fill_n(distances, gb_grid_cells(setup->grid), GB_NO_ROUTE);

        sources.clear();
        for (int64_t i = 0; i < request->source_count; i++) {
            const uint32_t vertex = gb_peer_vertex(setup, request->sources[i]);
            if (gb_peer_start_cost(setup, request->sources[i]) == 0 && distances[vertex] != 0) {
                distances[vertex] = 0;
                sources.push_back(vertex);
            }
        }
        const int32_t never = GB_NO_ROUTE;
        flat_queue queue{queued, queued,
                         pair ? &distances[gb_peer_vertex(setup, request->target)] : &never};
        boost::breadth_first_visit(
            graph, sources.begin(), sources.end(), queue,
            boost::make_bfs_visitor(boost::record_distances(distances, boost::on_tree_edge())),
            colour_of_distance{distances});
        result->distance = *queue.target_distance;
        result->reached = queue.last - queued;
        return GB_OK;
    }

  private:
    const gb_setup *setup;
    gb_boost::csr_graph<boost::no_property> graph;
    uint32_t *queued;
    int32_t *pair_distances;
    std::vector<uint32_t> sources;
};

constexpr gb_kernel kernel = gb_boost::describe<breadth_first>(
    "boost-bfs", "Boost.Graph's breadth-first search on a CSR graph", GB_PEER_UNIT_PROBLEMS);

} // namespace

GB_PLUGIN(&kernel);
