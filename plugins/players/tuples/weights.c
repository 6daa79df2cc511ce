#include "weights.h"

#include "exact/solution.h"
#include "kit/disk/files.h"
#include "points/network.h"
#include "survival/network.h"
#include "table.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <zlib.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "weight files are little-endian, and are read as they are"
#endif

static const char MAGIC[8] = {'P', 'A', 'R', 'L', 'O', 'R', 'N', 'T'};

static const char WRONG_CHECKSUM[] = "it is damaged: its checksum is wrong";

static uint64_t length_of(const weight_file *f) {
    if (f->shape == SOLUTION)
        return sizeof *f + sizeof(solution) + MIN(f->count, UINT32_MAX) * sizeof(solved_board);
    if (f->version == POINTS_VERSION)
        return sizeof *f + points_weight_count(f->shape) * sizeof(int16_t);
    return sizeof *f + sizeof(learning) + places_in(design_of(f->shape)) * sizeof(int16_t);
}

static uint32_t checksum_of(const weight_file *f) {
    size_t from = offsetof(weight_file, shape);
    return (uint32_t)crc32_z(0, (const Bytef *)f + from, (size_t)length_of(f) - from);
}

weight_file *weights_create(shape s, uint64_t count, parlor_error *error) {
    weight_file header = {.version = WEIGHTS_VERSION,
                          .shape = s,
                          .unit = s == SOLUTION ? SOLVED_POINT : SAFETY_UNIT,
                          .count = count};
    memcpy(header.magic, MAGIC, sizeof MAGIC);
    weight_file *f = table_allocate((size_t)length_of(&header), error);
    if (f)
        *f = header;
    return f;
}

void weights_free(weight_file *file) {
    if (file)
        table_free(file, (size_t)length_of(file));
}

static int read_header(FILE *stream, shape s, weight_file *h, parlor_error *error) {
    struct stat facts;
    size_t length = fread(h, 1, sizeof *h, stream);
    if (length < offsetof(weight_file, checksum) || memcmp(h->magic, MAGIC, sizeof MAGIC) != 0)
        return FAIL(error, "it is not a weight file");
    if (h->version > WEIGHTS_VERSION)
        return INVALID(error, "it is from a newer version of Parlor");
    if (length == sizeof *h && h->shape != s)
        return FAIL(error, "it is for another player");
    if (length < sizeof *h || fstat(fileno(stream), &facts) < 0 ||
        (uint64_t)facts.st_size != length_of(h))
        return FAIL(error, "it is damaged: its length is wrong");
    return h->version && isnormal(h->unit) && h->unit > 0 && h->unit <= 64
               ? 0
               : FAIL(error, WRONG_CHECKSUM);
}

static int read_file(FILE *stream, shape s, bool shared, weight_file **file, parlor_error *error) {
    weight_file header;
    int status = read_header(stream, s, &header, error);
    if (status < 0)
        return status;
    size_t length = (size_t)length_of(&header);
    weight_file *f =
        shared ? table_map(fileno(stream), length, error) : table_allocate(length, error);
    if (!f)
        return PARLOR_EFAIL;
    if (!shared)
        *f = header;
    if ((shared || fread(body_of(f), length - sizeof header, 1, stream) == 1) &&
        checksum_of(f) == header.checksum) {
        if (shared) /* a game of another size never looks at these pages again */
            madvise(f, length, MADV_DONTNEED);
        *file = f;
        return 0;
    }
    table_free(f, length);
    return FAIL(error, WRONG_CHECKSUM);
}

int weights_load(weight_file **file, shape s, const char *path, bool shared, parlor_error *error) {
    *file = NULL;
    FILE *stream = fopen(path, "rbe");
    int status =
        stream ? read_file(stream, s, shared, file, error) : FAIL(error, "%s", strerror(errno));
    if (stream)
        fclose(stream);
    if (status < 0)
        set_error(error, "cannot load %s: %s", path, error->message);
    return status;
}

int weights_save(weight_file *file, const char *path, parlor_error *error) {
    file->checksum = checksum_of(file);
    return replace_file(path, file, (size_t)length_of(file), error);
}
