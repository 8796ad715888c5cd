module heat
  implicit none
contains
  subroutine relax(u)
    real(8), intent(inout) :: u(:)
    integer :: i
    do i = 2, size(u) - 1
      u(i) = (u(i - 1) + u(i + 1)) / 2
    end do
  end subroutine
end module

program rod
  use heat
  implicit none
  real(8) :: u(20000)
  integer :: sweeps, i
  u = 1
  u(1) = 2
  sweeps = 0
  do i = 1, 2000
    call sweep()
  end do
  print *, sweeps, u(2) > 1
contains
  subroutine sweep()
    sweeps = sweeps + 1
    call relax(u)
  end subroutine
end program
