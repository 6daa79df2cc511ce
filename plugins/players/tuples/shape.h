/* Whose weights a file holds. Files store these numbers. */
#ifndef TUPLES_SHAPE_H
#define TUPLES_SHAPE_H

typedef enum shape {
    SMALL = 1,    /* the network of `quick` */
    LARGE = 2,    /* the network of `strong` */
    SOLUTION = 3, /* the table of `exact` */
} shape;

#endif
