// boost-dijkstra: Boost.Graph's Dijkstra, with its 4-ary heap, on a compressed sparse row graph.
//
// Distances are unsigned, so that infinity has the bits of GB_NO_ROUTE and Boost writes straight
// into the field. One source takes the variant that keeps no colour map; only the other variant
// accepts several.
#include "bench/peers/boost_graph.hpp"

#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>

#include <algorithm>
#include <functional>
#include <limits>

#include "kernels/core/problem_descriptor.h"

namespace
{

using weighted_graph = gb_boost::csr_graph<uint32_t>;

constexpr uint32_t no_vertex = UINT32_MAX;

// Throwing from a visitor is the one way to stop Boost's Dijkstra early.
struct target_settled {
};
struct distance_overflows {
};

template <typename Distance> struct stopping_visitor : boost::default_dijkstra_visitor {
    const Distance *distances;
    uint32_t target;
    int64_t *reached;

    void discover_vertex(uint32_t /*vertex*/, const weighted_graph & /*graph*/) const
    {
        ++*reached;
    }
    void examine_vertex(uint32_t vertex, const weighted_graph & /*graph*/) const
    {
        if (distances[vertex] > std::numeric_limits<Distance>::max() / 2) {
            throw distance_overflows();
        }
        if (vertex == target) {
            throw target_settled();
        }
    }
};

class dijkstra
{
  public:
    explicit dijkstra(const gb_setup *given)
        : setup(given), graph(gb_boost::build_graph<uint32_t>(given))
    {
        const bool pair = setup->query == GB_PAIR;
        const bool may_overflow = gb_problem_has_cell_costs(setup->problem) &&
                                  gb_grid_cells(setup->grid) >
                                      INT32_MAX / gb_descriptor_of(setup->problem)->max_cell_value;
        wide = gb_problem_has_wide_field(setup->problem) || (pair && may_overflow);
        if (pair && wide) {
            pair_wide_distances = gb_boost::allocate<uint64_t>(setup);
        } else if (pair) {
            pair_distances = gb_boost::allocate<uint32_t>(setup);
        }
    }

    gb_status run(const gb_request *request, gb_result *result, gb_error *error)
    try {
        const bool pair = setup->query == GB_PAIR;
        if (gb_peer_answer_if_blocked(setup, request, result)) {
            return GB_OK;
        }
        if (wide) {
            search(pair ? pair_wide_distances : reinterpret_cast<uint64_t *>(result->wide_field),
                   request, result);
        } else {
            search(pair ? pair_distances : reinterpret_cast<uint32_t *>(result->field), request,
                   result);
        }
        return GB_OK;
    } catch (const distance_overflows &) {
        return GB_FAIL(error, GB_TOO_LARGE, "a distance does not fit in a field; ask for a pair");
    }

  private:
    template <typename Distance>
    void search(Distance *distances, const gb_request *request, gb_result *result)
    {
        constexpr Distance infinity = std::numeric_limits<Distance>::max();
        std::fill_n(distances, gb_grid_cells(setup->grid), infinity);
        sources.clear();
        for (int64_t i = 0; i < request->source_count; i++) {
            const uint32_t vertex = gb_peer_vertex(setup, request->sources[i]);
            const int cost = gb_peer_start_cost(setup, request->sources[i]);
            if (cost != GB_NO_ROUTE && distances[vertex] == infinity) {
                distances[vertex] = static_cast<Distance>(cost);
                sources.push_back(vertex);
            }
        }
        const uint32_t target =
            setup->query == GB_PAIR ? gb_peer_vertex(setup, request->target) : no_vertex;
        const stopping_visitor<Distance> visitor{{}, distances, target, &result->reached};
        const auto costs = boost::get(boost::edge_bundle, graph);
        const auto indices = boost::get(boost::vertex_index, graph);
        const auto distance_map = boost::make_iterator_property_map(distances, indices);
        result->reached = 0;
        result->distance = GB_NO_ROUTE;
        try {
            if (sources.size() == 1) {
                boost::dijkstra_shortest_paths_no_color_map_no_init(
                    graph, sources[0], boost::dummy_property_map(), distance_map, costs, indices,
                    std::less<Distance>(), std::plus<Distance>(), infinity, Distance{0}, visitor);
            } else {
                boost::dijkstra_shortest_paths_no_init(graph, sources.begin(), sources.end(),
                                                       boost::dummy_property_map(), distance_map,
                                                       costs, indices, std::less<Distance>(),
                                                       std::plus<Distance>(), Distance{0}, visitor);
            }
        } catch (const target_settled &) {
            result->distance = static_cast<int64_t>(distances[target]);
        }
    }

    const gb_setup *setup;
    weighted_graph graph;
    bool wide = false;
    uint32_t *pair_distances = nullptr;
    uint64_t *pair_wide_distances = nullptr;
    std::vector<uint32_t> sources;
};

constexpr gb_kernel kernel = gb_boost::describe<dijkstra>(
    "boost-dijkstra", "Boost.Graph's Dijkstra on a CSR graph",
    GB_PEER_UNIT_PROBLEMS | GB_BIT(GB_OBSTACLES) | GB_BIT(GB_OCTILE) | GB_BIT(GB_TERRAIN));

} // namespace

GB_PLUGIN(&kernel);
