FC = gfortran
FFLAGS = -O2 -Wall

primes: $(wildcard *.f90) $(wildcard *.inc)
	$(FC) $(FFLAGS) $(LDFLAGS) -o $@ $(filter %.f90,$^)

clean:
	$(RM) primes

.PHONY: clean
