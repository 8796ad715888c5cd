CFLAGS = -std=c17 -O2 -Wall -Wextra

primes: $(wildcard *.c) $(wildcard *.h)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.c,$^) -lm

clean:
	$(RM) primes

.PHONY: clean
