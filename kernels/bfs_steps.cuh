/* Any step of a search, for a kernel that takes them all. */
#pragma once

#include "kernels/bfs_hop.cuh"
#include "kernels/bfs_pull.cuh"

namespace gg {

template <class Offset>
union ResidentMemory {
    SweepMemory sweep;
    HopMemory<Offset> hop; // no larger than the sweep's tiles, so it leaves the sums alone
};

template <class Offset>
GG_DEVICE void take_step(const gg_bfs_search &search, const gg_bfs_plan &plan, const gg_bfs_cursor &cursor,
                         gg_bfs_tally *tally, ResidentMemory<Offset> &memory) {
    switch (cursor.step) {
    case GG_BFS_RESET:
        return reset(search, cursor);
    case GG_BFS_SETTLE:
        return settle<Offset>(search, cursor, tally, memory.sweep);
    case GG_BFS_PUSH:
        return push<Offset>(search, cursor);
    case GG_BFS_PULL:
        return pull<Offset>(search, cursor, tally, memory.sweep);
    case GG_BFS_PULL_LONG:
        return pull_long<Offset>(search, cursor, cursor.frontier.bins[GG_BLOCK_BIN]);
    default:
        const gg_tally passed = cursor.step == GG_BFS_HOP
                                    ? hop(search, cursor, gg_bfs_hop_end(&cursor, &plan), tally, memory.hop)
                                    : rewind<Offset>(search, cursor);
        add_to_tally(&tally->found, passed, memory.sweep);
    }
}

} // namespace gg
