CXXFLAGS = -std=c++17 -O2 -Wall -Wextra

primes: $(wildcard *.cc) $(wildcard *.h)
	$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $(filter %.cc,$^)

clean:
	$(RM) primes

.PHONY: clean
