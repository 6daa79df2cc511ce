parlor_plugin(tuples SOURCES bitboard.c heuristic.c learn.c network.c player.c search.c train.c weights.c
              NEEDS zlib SHARE weights)

# Unoptimised, the inner loops are too slow even to test.
if(TARGET plugin-tuples)
    target_compile_options(plugin-tuples PRIVATE -O3)
endif()
