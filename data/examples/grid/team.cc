#include "team.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace grid {

Team::Team(int ranks) : ranks_(ranks), parts_(ranks), mailboxes_(ranks) {
}

void Team::wait_for_all() {
    std::unique_lock<std::mutex> lock(mutex_);
    const long meeting = meeting_;

    if (++arrived_ == ranks_) {
        // Added in the order of the ranks, so that every run rounds alike.
        total_ = std::accumulate(parts_.begin(), parts_.end(), 0.0);
        arrived_ = 0;
        meeting_++;
        all_arrived_.notify_all();
    }
    while (meeting_ == meeting)
        all_arrived_.wait(lock);
}

double Team::sum(int rank, double part) {
    parts_[rank] = part;
    wait_for_all();
    return total_;
}

static double *pack_row(const Field<double> &field, int row) {
    auto *message = new double[field.block().size];
    std::copy_n(field[row], field.block().size, message);
    return message;
}

void Team::exchange_borders(int rank, Field<double> &field) {
    const Block &block = field.block();

    if (block.rows > 0 && block.first_row > 0)
        mailboxes_[rank - 1].from_below = pack_row(field, 0);
    if (block.first_row + block.rows < block.size)
        mailboxes_[rank + 1].from_above = pack_row(field, block.rows - 1);
    wait_for_all();

    const Mailbox mail = std::exchange(mailboxes_[rank], {});
    if (mail.from_above != nullptr)
        std::copy_n(mail.from_above, block.size, field[-1]);
    if (mail.from_below != nullptr)
        std::copy_n(mail.from_below, block.size, field[block.rows]);
    delete[] mail.from_above;
    wait_for_all();
}

} // namespace grid
