/* The back ends and their devices. */
#ifndef GG_API_BACKENDS_H
#define GG_API_BACKENDS_H

#include "api/call.h"
#include "graph/backend.h"

const gg_backend_table *gg_backend_table_of(gg_backend backend);

#endif
