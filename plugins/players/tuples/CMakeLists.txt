parlor_plugin(tuples
              SOURCES bitboard.c grid.c heuristic.c mind.c player.c table.c train.c weights.c
                      exact/solution.c exact/solve.c points/network.c points/search.c
                      survival/course.c survival/design.c survival/features.c survival/learn.c
                      survival/network.c survival/outlook.c survival/search.c survival/starts.c
              NEEDS zlib SHARE weights)

# Unoptimised, the inner loops are too slow even to test.
if(TARGET plugin-tuples)
    target_compile_options(plugin-tuples PRIVATE -O3)
    target_include_directories(plugin-tuples PRIVATE .)
endif()
