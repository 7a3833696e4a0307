/* What a shell offers at each place of a command line. */
#ifndef GG_CLI_OFFER_H
#define GG_CLI_OFFER_H

#include "commands.h"

typedef struct offer {
    char words[1024]; /* between spaces; none needs quoting */
    bool files;
} offer;

offer offer_for_value(const command *topic, const option_spec *spec);

offer offer_for_operand(const command *topic);

/* What may follow `gpugraph help`. */
offer offer_for_help(void);

#endif
