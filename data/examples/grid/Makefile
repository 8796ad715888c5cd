CXXFLAGS = -std=c++17 -O2 -Wall -Wextra -pthread
OBJECTS = main.o monitor.o partition.o solver.o stencil.o team.o

grid: $(OBJECTS)
	$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $(OBJECTS)

%.o: %.cc
	$(CXX) $(CXXFLAGS) -MMD -c -o $@ $<

clean:
	$(RM) grid $(OBJECTS) $(OBJECTS:.o=.d)

.PHONY: clean

-include $(OBJECTS:.o=.d)
