/* Instruction sets, chosen at run time. */
#ifndef GRIDBENCH_ISA_H
#define GRIDBENCH_ISA_H

#include <stdbool.h>

#include "status.h"

/* In rising order, after GB_ISA_BEST. */
typedef enum gb_isa {
    GB_ISA_BEST,   /* in a request only: whatever is fastest on this CPU */
    GB_ISA_SCALAR, /* portable code, which runs on any CPU */
    GB_ISA_AVX2,
    GB_ISA_AVX512,
    GB_ISA_COUNT
} gb_isa;

/* "best", "scalar", "avx2" or "avx512". */
GB_API const char *gb_isa_name(gb_isa isa);

/* The reverse of gb_isa_name, in any letter case. Errors: GB_INVALID, with the choices. */
GB_API gb_status gb_isa_parse(const char *text, gb_isa *isa, gb_error *error);

/* Whether this CPU and this build can run it. */
GB_API bool gb_isa_available(gb_isa isa);

/* The widest one that is available. */
GB_API gb_isa gb_isa_widest(void);

#endif
