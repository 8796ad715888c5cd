program primes
  implicit none
  integer, parameter :: limit = 2000000
  integer :: number, found

  found = 0
  do number = 2, limit - 1
    if (is_prime(number)) found = found + 1
  end do
  print '(i0, " primes below ", i0)', found, limit

contains

  logical function is_prime(candidate)
    integer, intent(in) :: candidate
    integer :: divisor

    is_prime = .false.
    do divisor = 2, int(sqrt(dble(candidate)))
      if (mod(candidate, divisor) == 0) return
    end do
    is_prime = .true.
  end function is_prime

end program primes
