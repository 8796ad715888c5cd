#include <iostream>

static bool is_prime(int number) {
    for (int divisor = 2; divisor * divisor <= number; divisor++)
        if (number % divisor == 0)
            return false;
    return true;
}

int main() {
    constexpr int limit = 2000000;
    int count = 0;

    for (int number = 2; number < limit; number++)
        count += is_prime(number);
    std::cout << count << " primes below " << limit << "\n";
}
