/* A question: the endpoints of one search, and the right answer if that is known. */
#ifndef GRIDBENCH_BENCH_WORKLOAD_QUESTION_H
#define GRIDBENCH_BENCH_WORKLOAD_QUESTION_H

#include <gridbench/verify.h>

typedef struct gb_question {
    gb_request request; /* a field's `target` is the one cell whose distance is reported */
    int32_t grid;       /* which grid of a case it is about; small cases have several */
    int64_t number;     /* its index in the case's list, from 0 */

    bool answered; /* otherwise the verifier works the answer out each time */
    gb_answer answer;
    uint64_t field_hash[2]; /* of the right field; see gb_field_hash */
} gb_question;

#endif
