brink_test(primitives SOURCES crew_test.cpp slot_allocator_test.cpp sub_group_mask_test.cpp
           LIBRARIES brink_primitives RANKS 1)
