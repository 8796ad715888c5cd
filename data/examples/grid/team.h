// Threads that work as ranks: each owns a block of rows, and they meet to share results.
#pragma once

#include "field.h"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace grid {

class Team {
public:
    explicit Team(int ranks);

    // Calls work(rank) on every rank at once. Rank 0 is the calling thread.
    template <typename Work>
    void run(Work work) {
        std::vector<std::thread> threads;
        for (int rank = 1; rank < ranks_; rank++)
            threads.emplace_back(work, rank);
        work(0);
        for (std::thread &thread : threads)
            thread.join();
    }

    // Every rank must call these, in the same order.
    double sum(int rank, double part);
    void exchange_borders(int rank, Field<double> &field);

private:
    struct Mailbox {
        double *from_above = nullptr;
        double *from_below = nullptr;
    };

    void wait_for_all();

    int ranks_;
    std::vector<double> parts_;
    std::vector<Mailbox> mailboxes_;
    std::mutex mutex_;
    std::condition_variable all_arrived_;
    int arrived_ = 0;
    long meeting_ = 0;
    double total_ = 0;
};

} // namespace grid
