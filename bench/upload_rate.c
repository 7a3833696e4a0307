/* Prints how many bytes a second reach the first GPU from pinned memory. scale.py reads it. */
#include <gpugraph/gpugraph.h>

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    double rate = 0;
    gg_error error;
    if (gg_device_upload_rate(&rate, 0, &error) != GG_OK) {
        (void)fprintf(stderr, "upload_rate: %s\n", error.message);
        return EXIT_FAILURE;
    }
    return printf("%.0f\n", rate) > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
