/* A halo exchange for SimGrid to trace. Usage: halo ITERATIONS */
#include <mpi.h>
#include <stdlib.h>

enum {
    N_NEIGHBOURS = 4,
    ROW = 8,
    HALO = 1024
};

#ifndef SMPI_H
void smpi_execute_flops(double flops);
#endif

static double count_flops(int rank, int iteration, int n_iterations) {
    const int is_slow = rank % 16 == 3 && iteration * 4 / n_iterations % 2 == 1;
    const int stalls = rank == 20 && iteration == n_iterations / 3;

    return 2e6 * (1 + 0.6 * is_slow + 40 * stalls + (rank * 37 + iteration * 11) % 100 / 1000.0);
}

int main(int argc, char **argv) {
    static double halos[2 * N_NEIGHBOURS][HALO];
    const int steps[N_NEIGHBOURS] = {1, -1, ROW, -ROW};
    int rank;
    int size;

    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    for (int i = 0, count = (int)strtol(argv[1], NULL, 10); i < count; i++) {
        MPI_Request requests[2 * N_NEIGHBOURS];
        double sum;

        smpi_execute_flops(count_flops(rank, i, count));
        for (int k = 0; k < N_NEIGHBOURS; k++) {
            const int other = (rank + size + steps[k]) % size;
            MPI_Irecv(halos[k], HALO, MPI_DOUBLE, other, 0, MPI_COMM_WORLD, &requests[k]);
            MPI_Isend(halos[N_NEIGHBOURS + k], HALO, MPI_DOUBLE, other, 0, MPI_COMM_WORLD,
                      &requests[N_NEIGHBOURS + k]);
        }
        MPI_Waitall(2 * N_NEIGHBOURS, requests, MPI_STATUSES_IGNORE);
        if (i % 10 == 9)
            MPI_Allreduce(halos, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    }
    MPI_Finalize();
    return 0;
}
