#include "gl/source.h"

void sp_source_free(SpSource *source)
{
    if (source)
        source->free(source);
}
