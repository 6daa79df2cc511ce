/* Stands in for libFuzzer: runs a target on each input in a pack. An entry of a pack is a line with
 * its length, that many bytes, and a newline. */
#include "support/fuzz.h"

#include <stdio.h>

int main(int argc, char **argv) {
    FILE *pack = argc == 2 ? fopen(argv[1], "rbe") : NULL;
    if (!pack) {
        fprintf(stderr, "usage: %s PACK\n", argv[0]);
        return 2;
    }
    LLVMFuzzerInitialize(&argc, &argv);
    size_t count = 0;
    for (char heading[32]; fgets(heading, sizeof heading, pack);) {
        size_t length = strtoul(heading, NULL, 10);
        uint8_t *input = mem_alloc(length + 1, 1);
        REQUIRE(fread(input, length + 1, 1, pack) == 1 && input[length] == '\n');
        printf("input %zu\n", ++count);
        fflush(stdout);
        LLVMFuzzerTestOneInput(input, length);
        free(input);
    }
    fclose(pack);
    REQUIRE(count > 0);
    return 0;
}
