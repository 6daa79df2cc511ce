#include "weights.h"

#include "kit/io/files.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <zlib.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "weight files are little-endian, and are read as they are"
#endif

enum { WEIGHTS_VERSION = 1 };

static const char MAGIC[8] = {'P', 'A', 'R', 'L', 'O', 'R', 'N', 'T'};

typedef struct header {
    char magic[8];
    uint32_t version;
    uint32_t checksum; /* CRC-32 of all that follows it */
    uint32_t shape;
    float unit;
    uint64_t games;
    uint64_t milliseconds;
} header;

void *table_allocate(size_t bytes, parlor_error *error) {
    void *table = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (table == MAP_FAILED) {
        set_error(error, "cannot get %zu MiB of memory: %s", bytes >> 20, strerror(errno));
        return NULL;
    }
    madvise(table, bytes, MADV_HUGEPAGE);
    return table;
}

void table_free(void *table, size_t bytes) {
    if (table)
        munmap(table, bytes);
}

static size_t weight_bytes(const network *n) {
    return weight_count(n->shape) * sizeof *n->weights;
}

/* The header has room in front of the weights, so that the file is one block. */
static header *header_of(const network *n) {
    return (header *)(void *)n->weights - 1;
}

static size_t file_bytes(const network *n) {
    return sizeof(header) + weight_bytes(n);
}

static uint32_t checksum_of(const network *n) {
    return (uint32_t)crc32_z(0, (const Bytef *)header_of(n) + offsetof(header, shape),
                             file_bytes(n) - offsetof(header, shape));
}

int network_allocate(network *n, parlor_error *error) {
    header *block = table_allocate(file_bytes(n), error);
    n->weights = block ? (int16_t *)(void *)(block + 1) : NULL;
    return block ? 0 : PARLOR_EFAIL;
}

void network_free(network *n) {
    if (n->weights)
        table_free(header_of(n), file_bytes(n));
    free(n->folded);
    n->weights = NULL;
    n->folded = NULL;
}

static int read_contents(network *n, FILE *file, parlor_error *error) {
    header *h = header_of(n);
    size_t length = fread(h, 1, sizeof *h, file);
    if (length < offsetof(header, checksum) || memcmp(h->magic, MAGIC, sizeof MAGIC) != 0)
        return FAIL(error, "it is not a weight file");
    if (h->version > WEIGHTS_VERSION)
        return INVALID(error, "it is from a newer version of Parlor");
    if (length == sizeof *h && h->shape != n->shape)
        return FAIL(error, "it is for another player");
    if (fread(n->weights, weight_bytes(n), 1, file) != 1 || fgetc(file) != EOF)
        return FAIL(error, "it is damaged: its length is wrong");
    if (checksum_of(n) != h->checksum || !h->version || !isnormal(h->unit) || h->unit < 0 ||
        h->unit > 64)
        return FAIL(error, "it is damaged: its checksum is wrong");
    n->unit = h->unit;
    n->games = h->games;
    n->milliseconds = h->milliseconds;
    return 0;
}

int network_load(network *n, const char *path, parlor_error *error) {
    FILE *file = fopen(path, "rbe");
    int status = file ? network_allocate(n, error) : FAIL(error, "%s", strerror(errno));
    if (status == 0)
        status = read_contents(n, file, error);
    if (file)
        fclose(file);
    if (status < 0) {
        network_free(n);
        set_error(error, "cannot load %s: %s", path, error->message);
    }
    return status;
}

int network_save(const network *n, const char *path, parlor_error *error) {
    header *h = header_of(n);
    *h = (header){.version = WEIGHTS_VERSION,
                  .shape = n->shape,
                  .unit = n->unit,
                  .games = n->games,
                  .milliseconds = n->milliseconds};
    memcpy(h->magic, MAGIC, sizeof MAGIC);
    h->checksum = checksum_of(n);
    return replace_file(path, h, file_bytes(n), error);
}
