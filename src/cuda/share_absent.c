/* Stands for the GPU's steps in a build without the CUDA Toolkit, where no share ever reaches a card. */
#include "graph/steps.h"

const gg_steps_table gg_cuda_steps = {0};
