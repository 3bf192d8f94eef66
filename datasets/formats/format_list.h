/* The list of file formats. */
#ifndef GRIDBENCH_DATASETS_FORMAT_LIST_H
#define GRIDBENCH_DATASETS_FORMAT_LIST_H

#include "datasets/formats/format.h"

/* The formats in the order in which they are tried, from index 0; NULL after the last. */
const gb_format *gb_format_at(size_t index);

/* The first format that recognises the reader's input. There always is one. */
const gb_format *gb_format_recognise(const gb_reader *reader);

#endif
