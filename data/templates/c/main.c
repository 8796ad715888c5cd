#include <stdbool.h>
#include <stdio.h>

static bool is_prime(int number) {
    for (int divisor = 2; divisor * divisor <= number; divisor++)
        if (number % divisor == 0)
            return false;
    return true;
}

int main(void) {
    const int limit = 2000000;
    int count = 0;

    for (int number = 2; number < limit; number++)
        count += is_prime(number);
    printf("%d primes below %d\n", count, limit);
    return 0;
}
